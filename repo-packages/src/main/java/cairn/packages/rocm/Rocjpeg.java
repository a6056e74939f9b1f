package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocjpeg}. */
public final class Rocjpeg extends RocmComponent {
  public Rocjpeg() {
    super("rocjpeg");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Decodes JPEG images on the GPU's media engines");
    r.homepage("https://github.com/ROCm/rocJPEG");
    r.license("MIT");
    gpuCode(r);
    links(r, "libdrm");
    buildsWith(r, "pkgconfig");
    buildsWithHost(r, "va/va.h", "libva-dev");
    debs(r, "rocjpeg", "rocjpeg-dev");
    loadsFromHost(r, HostLibrary.DRM_AMDGPU, HostLibrary.VA, HostLibrary.VA_DRM);
    proveFile(r, "lib/librocjpeg.so*");
    SmokePrograms.linkedIfLoadable(
        r, LibraryUse.returnsText("rocJpegGetErrorName", "0"), "lib/librocjpeg.so*");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    gpuCmake(r, directory);
  }
}
