package cairn.packages.base;

import static cairn.spec.DepType.BUILD;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;
import cairn.recipe.VersionDef;

/** The recipe of {@code libnl}. */
public final class Libnl extends Recipe {
  public Libnl() {
    super("libnl");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Talks to the kernel over netlink");
    r.homepage("https://github.com/thom311/libnl");
    r.license("LGPL-2.1-or-later");
    r.version(
        "3.3.0",
        "https://github.com/thom311/libnl/releases/download/libnl3_3_0/libnl-3.3.0.tar.gz",
        "705468b5ae4cd1eb099d2d1c476d6a3abe519bc2810becf12fb1e32de1e074e4");
    BasePackages.binaryVersion(r, "3.11.0", VersionDef.Status.NORMAL);
    BasePackages.onMachine(r, "libnl-route-3.0", "libnl3/netlink/route/link.h", "libnl-route-3");
    RecipeBuilder source = BasePackages.fromConda(r, "@3.11.0", "libnl");
    source.languages("c");
    source.dependsOn("bison", BUILD);
    source.dependsOn("flex", BUILD);
    source.steps().autotools().args("--disable-cli");
    r.checks().library("lib/libnl{,-route}-3.so");
    SmokePrograms.inC(
        r,
        "netlink/route/link.h",
        "return !rtnl_link_alloc();",
        "-I${prefix}/include/libnl3",
        "-lnl-route-3");
  }
}
