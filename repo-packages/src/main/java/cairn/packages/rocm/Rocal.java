package cairn.packages.rocm;

import cairn.packages.LibraryUse;
import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocal}. */
public final class Rocal extends RocmComponent {
  public Rocal() {
    super("rocal");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Loads and augments data for training");
    r.homepage("https://github.com/ROCm/rocAL");
    r.license("MIT");
    gpuCode(r);
    uses(r, "mivisionx", "rpp");
    buildsWith(r, "half");
    buildsWithHost(r, "turbojpeg.h", "libturbojpeg0-dev");
    buildsWithHost(r, "google/protobuf/message.h", "libprotobuf-dev");
    buildsWithHost(r, "lmdb.h", "liblmdb-dev");
    buildsWithHost(r, "rapidjson/document.h", "rapidjson-dev");
    debs(r, "rocal", "rocal-dev");
    uses(r.when("@6.4: origin=amd"), "rocdecode", "rocjpeg");
    proveFile(r, "lib/librocal.so*");
    SmokePrograms.linkedIfLoadable(r, LibraryUse.binds("rocalCreate"), "lib/librocal.so*");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    gpuCmake(r, directory).define("BACKEND", "HIP").define("BUILD_PYPACKAGE", "OFF");
  }
}
