package cairn.packages.base;

import cairn.packages.BasePackages;
import cairn.packages.Conventions;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;
import cairn.recipe.VersionDef;

/** The recipe of {@code numactl}. */
public final class Numactl extends Recipe {
  public Numactl() {
    super("numactl");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Places memory and threads on NUMA nodes");
    r.homepage("https://github.com/numactl/numactl");
    r.license("LGPL-2.1-only");
    r.version(
        "2.0.19",
        "https://github.com/numactl/numactl/archive/v2.0.19.tar.gz",
        "8b84ffdebfa0d730fb2fc71bb7ec96bb2d38bf76fb67246fde416a68e04125e4");
    r.version(
        "2.0.16",
        "https://github.com/numactl/numactl/archive/v2.0.16.tar.gz",
        "a35c3bdb3efab5c65927e0de5703227760b1101f5e27ab741d8f32b3d5f0a44c");
    BasePackages.binaryVersion(r, "2.0.18", VersionDef.Status.NORMAL);
    BasePackages.onMachine(r, "numa", "numa.h", "libnuma");
    RecipeBuilder source = BasePackages.fromConda(r, "@2.0.18", "libnuma", "numactl");
    source.languages("c");
    Conventions.autoreconf(source);
    source.steps().autotools();
    r.checks().files("include/numa.h").library("lib/libnuma.so");
    SmokePrograms.inC(r, "numa.h", "return numa_pagesize() <= 0;", "-lnuma");
  }
}
