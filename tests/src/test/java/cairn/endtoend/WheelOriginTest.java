package cairn.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import cairn.fetch.Checksums;
import cairn.files.FileTrees;
import cairn.files.Glob;
import cairn.harness.CondaForge;
import cairn.harness.FileServer;
import cairn.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real wheels from pip's index, and small stand-ins for the three ROCm indexes on loopback. */
class WheelOriginTest {
  private static final String PUBLISH =
      """
      abi=cp$(/usr/bin/python3 -c 'import sys; print("%d%d" % sys.version_info[:2])')
      hip() { mkdir -p ${1%/*}; echo "int hipRuntimeGetVersion() { return $2; }" | gcc -shared -fPIC -x c - -Wl,-soname,${1##*/} -o $1; }
      user() { mkdir -p ${1%/*}; echo 'int hipRuntimeGetVersion(); int used() { return hipRuntimeGetVersion(); }' | gcc -shared -fPIC -x c - -x none "${@:2}" -o $1; }
      # wheel FOLDER PROJECT VERSION TAG METADATA packs the folder "w".
      wheel() {
        stem=${2//-/_}-$3; info=w/$stem.dist-info; mkdir -p $info www/$1
        printf "Metadata-Version: 2.1\\nName: $2\\nVersion: $3\\n${5:-}" > $info/METADATA
        printf "Wheel-Version: 1.0\\nRoot-Is-Purelib: false\\nTag: $abi-$abi-$4\\n" > $info/WHEEL; touch $info/RECORD
        [ $2 != torch ] || printf '[console_scripts]\\ntorchrun = torch:main\\n' > $info/entry_points.txt
        (cd w; /usr/bin/python3 -m zipfile -c ../www/$1/$stem-$abi-$abi-$4.whl *); rm -r w
      }
      torch() {
        user w/torch/lib/libtorch_hip.so "$@"
        cat > w/torch/__init__.py <<'P'
      import ctypes, os, types
      try:
          from . import _rocm_init
      except ImportError:
          pass
      else:
          _rocm_init.initialize()
      version = types.SimpleNamespace(hip=ctypes.CDLL(os.path.dirname(__file__) + "/lib/libtorch_hip.so").used())
      def arange(n): return types.SimpleNamespace(sum=lambda: sum(range(n)))
      def rand(*shape): pass
      ones = rand
      def main(): print(version.hip)
      P
      }
      module() { mkdir -p w/$1; echo "$2" > w/$1/__init__.py; }
      triton() {
        module triton "${1:-}"; mkdir w/triton/_C
        cat > w/triton/_C/libtriton.py <<'P'
      class ir:
          context = object
          def load_dialects(context): pass
          class builder:
              def __init__(self, context): pass
              def create_module(self): return "module {}"
      P
      }
      vision() { module torchvision 'import types; ops = types.SimpleNamespace(nms=lambda *a: None)'; }
      hip rocm/lib/libamdhip64.so.7 720; user uccl/lib/librccl-net-uccl.so rocm/lib/libamdhip64.so.7
      many=manylinux_2_28_x86_64

      hip w/torch/lib/libamdhip64.so 640; torch -Lw/torch/lib -lamdhip64 -Wl,--disable-new-dtags,-rpath,'$ORIGIN'
      wheel pytorch/rocm6.4/torch torch 2.9.1+rocm6.4 $many
      wheel pytorch/rocm6.4/torch torch 2.9.1+rocm6.4 manylinux_2_99_x86_64
      wheel pytorch/rocm6.4/torch torch 2.9.1+rocm6.4 manylinux_2_28_aarch64
      triton; wheel pytorch/rocm6.4/pytorch-triton-rocm pytorch-triton-rocm 3.5.1 linux_x86_64
      vision; wheel pytorch/rocm6.4/torchvision torchvision 0.24.1+rocm6.4 $many

      torch rocm/lib/libamdhip64.so.7
      wheel amd/rocm-rel-7.2 torch 2.10.0+rocm7.2.0.lw.gitb6ee5fde linux_x86_64 'Requires-Dist: triton==3.6.0+rocm7.2.0.gitba5c1517; platform_system == "Linux"\\n'
      wheel amd/rocm-rel-7.2 torch 2.10.0+rocm7.2.0.gitffffffff linux_x86_64
      for commit in ba5c1517 ffffffff; do triton "commit = '$commit'"; wheel amd/rocm-rel-7.2 triton 3.6.0+rocm7.2.0.git$commit linux_x86_64; done

      torch rocm/lib/libamdhip64.so.7; printf 'def initialize():\\n    import rocm_sdk\\n' > w/torch/_rocm_init.py
      wheel therock/torch torch 2.12.0+rocm7.14.0 linux_x86_64 "$(for gpu in gfx942 gfx950; do
        echo "Requires-Dist: amd-torch-device-$gpu==2.12.0+rocm7.14.0; extra == \\"device-$gpu\\""; done)\\n"
      for gpu in gfx942 gfx950; do
        mkdir -p w/torch/.kpack; touch w/torch/.kpack/$gpu; wheel therock/amd-torch-device-$gpu amd-torch-device-$gpu 2.12.0+rocm7.14.0 linux_x86_64
      done
      triton; wheel therock/triton triton 3.7.1+git0263a6a6.rocm7.14.0 linux_x86_64

      # AMD's folder is a plain listing. The others state checksums.
      for folder in $(find www -name '*.whl' -printf '%h\\n' | sort -u); do
        (cd $folder; for file in *.whl; do
          sum="#sha256=$(sha256sum < $file | cut -c-64)"; [[ $folder != www/amd/* ]] || sum=
          echo "<a href='${file//+/%2B}$sum'>$file</a>"
        done > index.html)
      done
      """;

  private static final String ROCM =
      "hip hipblas hipblaslt hipfft hiprand hipsolver hipsparse hipsparselt miopen-hip rccl rocblas rocm-core rocm-smi-lib rocsolver roctracer-dev";
  private static final String PYTHON_PACKAGES =
      "py-filelock@3.29.1 py-fsspec@2026.3.0 py-jinja2@3.1.6 py-networkx@3.4.2 py-numpy@2.3.5 py-pillow@11.3.0 py-pip@26.1.2"
          + " py-setuptools@79.0.1 py-sympy@1.14.0 py-typing-extensions@4.15.0";

  @TempDir static Path published;
  @TempDir Path root;
  private FileServer server;

  @BeforeAll
  static void publish() {
    new Sandbox(published).shell(PUBLISH).succeeds();
  }

  @BeforeEach
  void serve() throws IOException {
    server = new FileServer(published.resolve("www"));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  /** A machine that has this ROCm, UCCL, and all that the stand-ins would import. */
  private Sandbox user(String name, String release) {
    Sandbox user = new Sandbox(root.resolve(name)).set("CAIRN_ORIGINS", "system,wheel,source");
    user.write(
        "cairn/config/config.yaml",
        "config: {therock: {url: 'URL/therock/'}, wheel: {pytorch_url: 'URL/pytorch/{build}/', amd_url: 'URL/amd/rocm-rel-{release}/'}}\n"
            .replace("URL", server.url()));
    StringBuilder packages = new StringBuilder("packages:\n");
    BiConsumer<String, Object> external =
        (spec, prefix) ->
            packages.append(
                "  %s: {externals: [{spec: '%s', prefix: '%s'}]}\n"
                    .formatted(spec.split("@", 2)[0], spec, prefix));
    for (String component : ROCM.split(" ", -1)) {
      if (!component.equals("hipsparselt") || !release.equals("7.14.0")) {
        external.accept(component + "@" + release, published.resolve("rocm"));
      }
    }
    List.of(PYTHON_PACKAGES.split(" ")).forEach(spec -> external.accept(spec, "/usr"));
    user.write("cairn/config/packages.yaml", packages.toString());
    return user;
  }

  private static String run(Sandbox user, String script) {
    return user.shell("cairn run py-torch -- " + script).succeeds().out().strip();
  }

  @Test
  void amdsLightweightWheelLoadsTheGraphsRocmAndItsOwnTriton() {
    Sandbox user = user("amd", "7.2.0");
    assertThat(user.cairn("install", "py-torch+rocm").succeeds().err())
        .contains("states no checksum for torch-2.10.0+rocm7.2.0.lw.gitb6ee5fde");
    assertThat(
            run(
                user,
                "sh -c 'torchrun; head -n 1 $(command -v torchrun); python3 -c \"import triton; print(triton.commit)\"'"))
        .isEqualTo("720\n#!/usr/bin/env python3\nba5c1517");
    assertThat(user.cairn("doctor", "py-torch").out())
        .contains("loads one HIP runtime, " + published.resolve("rocm/lib/libamdhip64.so.7"));
    user.cairn("verify").succeeds();
  }

  @Test
  void theRocksWheelComesWithKernelsForTheTargetAlone() {
    Sandbox user = user("therock", "7.14.0");
    user.cairn("install", "py-torch+rocm", "amdgpu_target=gfx942").succeeds();
    assertThat(run(user, "torchrun")).isEqualTo("720");
    assertThat(user.shell("ls $(cairn location py-torch)/lib/*/site-packages/torch/.kpack").lines())
        .containsExactly("gfx942");
  }

  @Test
  void aLocksWheelsReachAMachineWithoutNetworkAndMustNotChange() throws IOException {
    Sandbox user = user("connected", "6.4.3");
    Path project =
        FileTrees.parent(
            user.write(
                "p/spack.yaml", "spack: {specs: [py-torch+rocm, py-torchvision], view: false}\n"));
    Path mirror = root.resolve("mirror");
    user.cairn("-e", "p", "concretize").succeeds();
    user.cairn("-e", "p", "mirror", "create", "-d", mirror.toString()).succeeds();
    Path wheel = Glob.find(mirror, "wheels/pytorch/torch/*.whl").get(0);
    assertThat(wheel.toString()).endsWith("manylinux_2_28_x86_64.whl");
    assertThat(project.resolve("cairn.lock")).content().contains(Checksums.of(wheel));
    int requests = server.requests().size();

    Sandbox isolated = user("isolated", "6.4.3").set("CAIRN_MIRRORS_ONLY", "1");
    isolated.cairn("mirror", "add", "local", mirror.toString()).succeeds();
    isolated.cairn("install", "-f", project.resolve("cairn.lock").toString()).succeeds();
    assertThat(run(isolated, "torchrun")).isEqualTo("640");
    assertThat(isolated.cairn("sbom", "py-torchvision").succeeds().out())
        .contains(Checksums.of(wheel));
    assertThat(server.requests()).hasSize(requests);

    Files.writeString(wheel, "other", StandardOpenOption.APPEND);
    Sandbox next = user("next", "6.4.3").set("CAIRN_MIRRORS_ONLY", "1");
    assertThat(
            next.cairn("-c", "mirrors:site:" + mirror, "install", "py-torch+rocm").exits(5).err())
        .contains("does not verify");
  }

  @Test
  void aBundledRuntimeBesideAnotherIsNeverSilent() {
    Sandbox user = user("two", "6.4.3");
    user.write(
        "site/packages/plugin.yaml",
        "versions: [{version: '1'}]\ndepends_on: [hip]\ncommands: [[cp, -r, '%s', '${prefix}']]\n"
            .formatted(published.resolve("uccl/lib")));
    user.write("cairn/config/repos.yaml", "repos: {site: '" + user.root().resolve("site") + "'}\n");
    user.cairn("install", "py-torch+rocm").succeeds();
    assertThat(user.cairn("doctor", "py-torch").out())
        .containsPattern("loads one HIP runtime, .*/torch/lib/libamdhip64.so");
    user.cairn("install", "plugin").succeeds();
    assertThat(user.cairn("load", "--sh", "py-torch", "plugin").succeeds().err())
        .contains("py-torch@2.9.1 bundles its own ROCm, and plugin is linked to another copy");
    user.cairn("module", "tcl", "refresh").succeeds();
    assertThat(
            Path.of(user.cairn("module", "tcl", "find", "--full-path", "py-torch").out().strip()))
        .content()
        .contains(
            "puts stderr \"Warning: py-torch@2.9.1 bundles its own ROCm, and plugin is linked");
    assertThat(user.cairn("doctor", "py-torch", "plugin").exits(1).out())
        .contains("several HIP runtimes", "plugin@1 loads " + published.resolve("rocm/lib"));
  }

  @Test
  void numpysRealWheelFitsTheGraphsPython() {
    Sandbox user = CondaForge.user(root, "system,wheel", root.resolve("cache"));
    user.cairn("install", "py-numpy").succeeds();
    assertThat(
            user.shell(
                    "cairn run py-numpy -- python3 -c 'import numpy; print(numpy.linalg.det(2 * numpy.eye(2)))'")
                .succeeds()
                .lines())
        .containsExactly("4.0");
    assertThat(user.cairn("sbom", "py-numpy").succeeds().out())
        .containsPattern("numpy-.*manylinux.*\\.whl");
    user.cairn("verify").succeeds();
  }
}
