package cairn.packages.comm;

import static cairn.spec.DepType.BUILD;

import cairn.packages.BasePackages;
import cairn.packages.SmokePrograms;
import cairn.recipe.Recipe;
import cairn.recipe.RecipeBuilder;
import cairn.recipe.VersionDef;

/** The recipe of {@code rdma-core}. */
public final class RdmaCore extends Recipe {
  public RdmaCore() {
    super("rdma-core");
  }

  @Override
  protected void declare(RecipeBuilder r) {
    r.description("The user-space libraries of InfiniBand and RoCE");
    r.homepage("https://github.com/linux-rdma/rdma-core");
    r.tags("communication");
    r.license("GPL-2.0-only OR BSD-2-Clause");
    r.version(
        "60.1",
        "https://github.com/linux-rdma/rdma-core/releases/download/v60.1/rdma-core-60.1.tar.gz",
        "3c83b75d952e96461338ed6320360580660ff897c62c773bc52c36c481ed8304");
    r.version(
        "56.1",
        "https://github.com/linux-rdma/rdma-core/releases/download/v56.1/rdma-core-56.1.tar.gz",
        "63ce7f2baa7242c2dbc76375dac957c420187dd27f8c5e148efc07971ee522a8");
    BasePackages.binaryVersion(r, "60.0", VersionDef.Status.NORMAL);
    // The library's version is 1.ABI.RELEASE.
    r.checks()
        .detectVersion(
            BasePackages.pkgConfig("libibverbs"), "(?m)^Version: *1\\.\\d+\\.(\\d+\\.\\d+)")
        .detectFiles(
            "",
            "include/infiniband/efadv.h",
            BasePackages.LIB + "/libibverbs.so",
            BasePackages.LIB + "/librdmacm.so");
    RecipeBuilder source = BasePackages.fromConda(r, "@60.0", "rdma-core");
    source.languages("c");
    source.dependsOn("libnl");
    source.dependsOn("pkgconfig", BUILD);
    source.dependsOn("python", BUILD);
    source
        .steps()
        .cmake()
        .define("NO_MAN_PAGES", "ON")
        .define("NO_PYVERBS", "ON")
        .define("CMAKE_DISABLE_FIND_PACKAGE_UDev", "ON")
        .define("CMAKE_DISABLE_FIND_PACKAGE_Systemd", "ON")
        .define("CMAKE_INSTALL_SYSCONFDIR", "${prefix}/etc")
        .define("CMAKE_INSTALL_RUNDIR", "/run");
    r.checks()
        .files("include/infiniband/verbs.h", "include/infiniband/efadv.h")
        .library("lib/lib{ibverbs,rdmacm}.so");
    SmokePrograms.inC(
        r,
        "rdma/rdma_cma.h",
        "return ibv_rate_to_mbps(IBV_RATE_10_GBPS) != 10000 || !rdma_event_str(0);",
        "-lrdmacm",
        "-libverbs");
  }
}
