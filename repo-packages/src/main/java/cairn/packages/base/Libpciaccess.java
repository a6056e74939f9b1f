package cairn.packages.base;

import static cairn.spec.DepType.BUILD;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code libpciaccess}. */
public final class Libpciaccess extends Recipe {
  public Libpciaccess() {
    super("libpciaccess");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("Access to PCI devices");
    r.homepage("https://gitlab.freedesktop.org/xorg/lib/libpciaccess");
    r.license("X11");
    r.version(
        "0.17",
        "https://www.x.org/archive/individual/lib/libpciaccess-0.17.tar.gz",
        "bf6985a77d2ecb00e2c79da3edfb26b909178ffca3f2e9d14ed0620259ab733b");
    BasePackages.onMachine(r, "pciaccess", "pciaccess.h", "libpciaccess");
    RecipeBuilder source = BasePackages.fromConda(r, "@0.17", "libpciaccess");
    source.languages("c");
    source.dependsOn("pkgconfig", BUILD);
    source.steps().autotools();
    r.checks().library("lib/libpciaccess.so");
    SmokePrograms.inC(r, "pciaccess.h", "pci_system_cleanup(); return 0;", "-lpciaccess");
  }
}
