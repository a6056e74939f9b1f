package cairn.packages.base;

import static cairn.spec.DepType.BUILD;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.BuildBuilder;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;
import cairn.recipe.VersionDef;

/** The recipe of {@code libdrm}. */
public final class Libdrm extends Recipe {
  public Libdrm() {
    super("libdrm");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("The user-space side of the kernel's graphics drivers, built for amdgpu only");
    r.homepage("https://dri.freedesktop.org");
    r.license("MIT");
    r.version(
        "2.4.131",
        "https://dri.freedesktop.org/libdrm/libdrm-2.4.131.tar.xz",
        "45ba9983b51c896406a3d654de81d313b953b76e6391e2797073d543c5f617d5");
    r.version(
        "2.4.124",
        "https://dri.freedesktop.org/libdrm/libdrm-2.4.124.tar.xz",
        "ac36293f61ca4aafaf4b16a2a7afff312aa4f5c37c9fbd797de9e3c0863ca379");
    BasePackages.binaryVersion(r, "2.4.129", VersionDef.Status.NORMAL);
    BasePackages.onMachine(
        r.when("@2.4.110:"), "libdrm_amdgpu", "libdrm/amdgpu.h", "libdrm_amdgpu");
    RecipeBuilder source = BasePackages.fromConda(r, "@2.4.129", "libdrm");
    source.languages("c");
    source.dependsOn("pkgconfig", BUILD);
    BuildBuilder meson =
        source.steps().meson().define("auto_features", "disabled").define("amdgpu", "enabled");
    meson.define("tests", "false");
    r.checks().library("lib/libdrm{,_amdgpu}.so");
    SmokePrograms.inC(
        r,
        "amdgpu.h",
        "uint32_t v; amdgpu_device_handle d; return !amdgpu_device_initialize(-1, &v,"
            + " &v, &d);",
        "-I${prefix}/include/libdrm",
        "-ldrm_amdgpu");
  }
}
