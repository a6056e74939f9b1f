package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocdecode}. */
public final class Rocdecode extends RocmComponent {
  public Rocdecode() {
    super("rocdecode");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Decodes video on the GPU's media engines");
    r.homepage("https://github.com/ROCm/rocDecode");
    r.license("MIT");
    gpuCode(r);
    links(r, "libdrm");
    buildsWith(r, "pkgconfig");
    buildsWithHost(r, "va/va.h", "libva-dev");
    debs(r, "rocdecode", "rocdecode-dev");
    loadsFromHost(r, HostLibrary.DRM_AMDGPU, HostLibrary.VA, HostLibrary.VA_DRM);
    proveFile(r, "lib/librocdecode.so*");
    SmokePrograms.linkedIfLoadable(
        r, LibraryUse.binds("rocDecCreateDecoder"), "lib/librocdecode.so*");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    gpuCmake(r, directory);
  }
}
