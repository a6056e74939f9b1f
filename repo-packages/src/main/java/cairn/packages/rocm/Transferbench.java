package cairn.packages.rocm;

import cairn.packages.SmokePrograms;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code transferbench}. */
public final class Transferbench extends RocmComponent {
  public Transferbench() {
    super("transferbench");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("Measures simultaneous copies between CPUs and GPUs");
    r.homepage("https://github.com/ROCm/TransferBench");
    r.license("MIT");
    r.tags("rocm-tool");
    gpuCode(r);
    links(r, "numactl");
    debs(r, "transferbench-dev");
    loadsFromHost(r, HostLibrary.NUMA);
    proveFile(r, "bin/TransferBench");
    SmokePrograms.answers(r, "TransferBench v|HIP error|\\[ERROR]", "${prefix}/bin/TransferBench");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    gpuCmake(r, directory);
  }
}
