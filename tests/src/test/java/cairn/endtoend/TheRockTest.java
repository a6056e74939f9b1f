package cairn.endtoend;

import static org.assertj.core.api.Assertions.assertThat;

import cairn.fetch.Checksums;
import cairn.harness.FileServer;
import cairn.harness.Result;
import cairn.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Small stand-ins, laid out as TheRock's packages are, on a loopback index. */
class TheRockTest {
  private static final String PYTHON = "/usr/bin/python3";
  private static final String PUBLISH =
      """
      abi=cp$(/usr/bin/python3 -c 'import sys; print("%d%d" % sys.version_info[:2])')
      # wheel INDEX PROJECT VERSION TAG METADATA packs the folder "w".
      wheel() {
        stem=${2//-/_}-$3; info=w/$stem.dist-info; mkdir -p $info www/$1/${2,,}
        printf "Metadata-Version: 2.1\\nName: $2\\nVersion: $3\\n${5:-}" > $info/METADATA
        printf "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: $4\\n" > $info/WHEEL; touch $info/RECORD
        (cd w; /usr/bin/python3 -m zipfile -c ../www/$1/${2,,}/$stem-$4.whl *); rm -r w
      }
      library() { mkdir -p w/$1/lib; echo "$3" | gcc -shared -fPIC -x c - -Wl,-soname,$2 -o w/$1/lib/$2; }
      core() {
        library _rocm_sdk_core libamdhip64.so.7 "int hipRuntimeGetVersion(int *v) { *v = $1; return 0; }"'
          const char *hipGetErrorName(int code) { return "hipSuccess"; }'
        library _rocm_sdk_core libamd_comgr.so.3 'int amd_comgr_get_isa_count(long *count) { *count = 1; return 0; }'
        library _rocm_sdk_core libhsa-runtime64.so.1 'int hsa_status_string(int code, const char **text) { *text = "HSA_STATUS_SUCCESS"; return 0; }'
        library _rocm_sdk_core librocm-core.so.1 'int getROCmVersion(int *a, int *b, int *c) { *a = 7; *b = 13; *c = 0; return 0; }'
        library _rocm_sdk_core librocprofiler-register.so.0 'const char *rocprofiler_register_error_string(int code) { return "Success"; }'
        library _rocm_sdk_core librocm_smi64.so.1 'int rsmi_version_get(int *version) { *version = 7; return 0; }'
        library _rocm_sdk_core libroctracer64.so.4 'int roctracer_version_major(void) { return 4; }'
      }
      rccl() { library $1 librccl.so.1 'int ncclGetVersion(int *version) { *version = 22707; return 0; }'; }
      # A wheel holds no links, so there is neither llvm nor amdgcn at its top.
      compiler() {
        llvm=w/_rocm_sdk_core/lib/llvm; mkdir -p $llvm/{bin,amdgcn/bitcode}; touch $llvm/amdgcn/bitcode/ocml.bc
        for name in clang amdclang; do printf '#!/bin/sh\\necho AMD clang version 22\\n' > $llvm/bin/$name; chmod +x $llvm/bin/$name; done
      }
      headers() {
        mkdir -p $1/include/{hip,hsa,rccl,roctracer} $1/lib
        touch $1/include/{hip/hip_version.h,hsa/hsa.h,rccl/rccl.h,roctracer/roctracer.h}
        echo 'int hipRuntimeGetVersion(int *);' > $1/include/hip/hip_runtime_api.h
      }
      devel() {
        headers _rocm_sdk_devel; mkdir -p w/rocm_sdk_devel
        for name in libamdhip64.so libamdhip64.so.7; do ln -s ../../_rocm_sdk_core/lib/libamdhip64.so.7 _rocm_sdk_devel/lib/$name; done
        ln -s ../../_rocm_sdk_libraries/lib/librocblas.so.5 _rocm_sdk_devel/lib/librocblas.so
        tar -cJf w/rocm_sdk_devel/_devel.tar.xz _rocm_sdk_devel; rm -r _rocm_sdk_devel
      }
      linux=py3-none-linux_x86_64
      core 1; wheel multi rocm-sdk-core 7.13.0 py3-none-win_amd64
      core 2; wheel multi rocm-sdk-core 7.13.0rc1 $linux
      core 71300; compiler; wheel multi rocm-sdk-core 7.13.0 $linux
      devel; wheel multi rocm-sdk-devel 7.13.0 $linux
      rccl _rocm_sdk_libraries; wheel multi rocm-sdk-libraries 7.13.0 $linux
      for gpu in gfx942 gfx950; do
        mkdir -p w/_rocm_sdk_libraries/.kpack; touch w/_rocm_sdk_libraries/.kpack/$gpu; wheel multi rocm-sdk-device-$gpu 7.13.0 $linux
      done
      wheel multi rocm 7.13.0 py3-none-any 'Requires-Dist: rocm-sdk-core==7.13.0\\nProvides-Extra: libraries\\nProvides-Extra: device-gfx942
      Requires-Dist: rocm-sdk-libraries==7.13.0; extra == "libraries"\\nRequires-Dist: rocm-sdk-device-gfx942==7.13.0; extra == "device-gfx942"\\n'
      for version in 2.9.1+rocm7.13.0 2.10.0+rocm7.13.0 2.11.0+rocm7.14.0; do
        wheel multi torch $version $abi-$abi-linux_x86_64 'Provides-Extra: device-gfx942\\nRequires-Dist: amd-torch-device-gfx942; extra == "device-gfx942"\\n'
      done
      wheel multi amd-torch-device-gfx942 2.10.0+rocm7.13.0 $abi-$abi-linux_x86_64
      wheel multi torch 2.11.0+rocm7.13.0 cp39-cp39-linux_x86_64
      wheel multi numpy 2.3.0 $abi-$abi-linux_x86_64

      core 9; wheel gfx94X-dcgpu rocm-sdk-core 7.13.0rc9 $linux
      core 10; wheel gfx94X-dcgpu rocm-sdk-core 7.13.0rc10 $linux
      devel; wheel gfx94X-dcgpu rocm-sdk-devel 7.13.0rc10 $linux
      rccl _rocm_sdk_libraries_gfx94X_dcgpu; wheel gfx94X-dcgpu rocm-sdk-libraries-gfx94X-dcgpu 7.13.0rc10 $linux

      core 3; rccl _rocm_sdk_core; headers w/_rocm_sdk_core
      tar -czf www/dist-gfx94X-dcgpu-7.13.0.tar.gz -C w/_rocm_sdk_core .; rm -r w
      """;

  @TempDir static Path published;
  private Sandbox user;
  private FileServer server;

  @BeforeAll
  static void publish() {
    new Sandbox(published).shell(PUBLISH).succeeds();
  }

  @BeforeEach
  void serve(@TempDir Path root) throws IOException {
    user = new Sandbox(root).set("CAIRN_ORIGINS", "system,therock,source");
    user.run("cp", "-r", published.resolve("www").toString(), "www").succeeds();
    server = new FileServer(root.resolve("www"));
    use("multi/");
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private void use(String path) {
    user.write(
        "cairn/config/config.yaml",
        "config: {therock: {url: '" + server.url() + "/" + path + "'}}\n");
  }

  private static Path installRccl(Sandbox who) {
    who.cairn("install", "rccl@7.13.0", "origin=therock", "amdgpu_target=gfx942").succeeds();
    return Path.of(who.cairn("location", "rocm").succeeds().out().strip());
  }

  private String hipVersion(Path rocm) {
    return user.run(
            PYTHON,
            "-c",
            "import ctypes as c, sys; v = c.c_int(); c.CDLL(sys.argv[1]).hipRuntimeGetVersion(c.byref(v)); print(v.value)",
            rocm.resolve("lib/libamdhip64.so.7").toString())
        .succeeds()
        .out()
        .strip();
  }

  @Test
  void theMultiArchIndexGivesOneTreeWithCodeForTheTargetAlone() {
    Path rocm = installRccl(user);
    assertThat(hipVersion(rocm)).isEqualTo("71300");
    assertThat(rocm.resolve(".kpack/gfx942")).exists();
    assertThat(rocm.resolve("lib/libamdhip64.so")).isSymbolicLink().isRegularFile();
    assertThat(rocm.resolve("include/rccl/rccl.h")).isRegularFile();
    assertThat(server.requests())
        .doesNotHaveDuplicates()
        .noneMatch(path -> path.contains("gfx950"));
    assertThat(
            user.shell(
                    "find cairn/store -xtype l; find cairn/store -type f -name libamdhip64.so.7 -printf '%i\\n' | sort -u")
                .succeeds()
                .lines())
        .hasSize(1);
  }

  @Test
  void theCompilerGetsTheLinksThatAWheelCannotHold() {
    user.cairn("install", "llvm-amdgpu@7.13.0", "rocm-device-libs@7.13.0").succeeds();
    Path rocm = Path.of(user.cairn("location", "rocm").succeeds().out().strip());
    assertThat(rocm.resolve("llvm/bin/clang")).isExecutable();
    assertThat(rocm.resolve("bin/amdclang")).isExecutable();
    assertThat(rocm.resolve("amdgcn/bitcode/ocml.bc")).isRegularFile();
  }

  @Test
  void thePerFamilyIndexFollowsFromTheTarget() {
    use("{family}/");
    assertThat(user.cairn("install", "hip@7.13.0").exits(2).err()).contains("amdgpu_target");
    assertThat(hipVersion(installRccl(user))).isEqualTo("10");
  }

  @Test
  void aTarballServesToo() {
    use("dist-{family}-{release}.tar.gz");
    assertThat(hipVersion(installRccl(user))).isEqualTo("3");
  }

  @Test
  void aLibraryThatLoadsAndDoesNotWorkFailsItsInstallIfTheMachineHasACompilerToTell() {
    use("dist-{family}-{release}.tar.gz");
    String pack = "; tar -czf ../www/dist-gfx94X-dcgpu-7.13.0.tar.gz .; rm -rf ../cairn/cache";
    user.shell(
            """
            mkdir tree; cd tree; tar -xf ../www/dist-*.tar.gz
            echo 'int getROCmVersion() { return 1; }' | gcc -shared -x c - -o lib/librocm-core.so.1\
            """
                + pack)
        .succeeds();
    String[] install = {"install", "rocm-core@7.13.0", "origin=therock", "amdgpu_target=gfx942"};
    assertThat(user.cairn(install).exits(4).err()).contains("rocm-core", "smoke check", "smoke ");

    // The prefix's programs come first on the check's PATH.
    user.shell("cd tree; mkdir bin; cp /bin/false bin/cc" + pack).succeeds();
    user.cairn(install).succeeds();
  }

  @Test
  void aMirrorRecordsChecksumsAndRefusesOtherBytes() {
    user.cairn("mirror", "create", "-d", "mirror", "rccl@7.13.0", "amdgpu_target=gfx942")
        .succeeds();
    Sandbox isolated =
        new Sandbox(user.directory("isolated"))
            .set("CAIRN_ORIGINS", "therock")
            .set("CAIRN_MIRRORS_ONLY", "1");
    isolated.cairn("mirror", "add", "local", "../mirror").succeeds();
    user.shell("cp -r mirror intact; echo >> $(echo mirror/therock/*/rocm-sdk-core/*.whl)")
        .succeeds();
    assertThat(isolated.cairn("install", "hip@7.13.0").exits(5).err()).contains("does not verify");
    user.shell("cp -r intact/. mirror").succeeds();
    assertThat(hipVersion(installRccl(isolated))).isEqualTo("71300");
  }

  @Test
  void aPlanCountsEachFileOnceWhenTheCacheOrAMirrorKnowsThem() {
    assertThat(plannedBytes(user)).isZero();
    assertThat(server.requests()).isEmpty();
    user.cairn("mirror", "create", "-d", "mirror", "rccl@7.13.0", "amdgpu_target=gfx942")
        .succeeds();
    long wheels = Long.parseLong(user.shell("cat mirror/therock/*/*/*.whl | wc -c").out().strip());
    Sandbox isolated = new Sandbox(user.directory("isolated")).set("CAIRN_ORIGINS", "therock");
    isolated.cairn("mirror", "add", "local", "../mirror").succeeds();
    assertThat(wheels).isPositive().isEqualTo(plannedBytes(user)).isEqualTo(plannedBytes(isolated));
  }

  private static long plannedBytes(Sandbox who) {
    return who
        .cairn("install", "--dry-run", "--json", "rccl@7.13.0", "amdgpu_target=gfx942")
        .succeeds()
        .json()
        .findValues("size")
        .stream()
        .mapToLong(size -> size.asLong())
        .sum();
  }

  @Test
  void pipInstallsTheWheelWithThePrintedLineAndItRunsWithoutTheStore() throws IOException {
    user.write(
        "src/native.c",
        "#include <hip/hip_runtime_api.h>\nint version(void) { int v; hipRuntimeGetVersion(&v); return v; }\n");
    user.write(
        "src/probe/__init__.py",
        "import ctypes\nversion = ctypes.CDLL(__path__[0] + '/native.so').version()\n");
    user.write(
        "src/probe-1.0.dist-info/METADATA",
        "Metadata-Version: 2.1\nName: probe\nVersion: 1.0\nProvides-Extra: rocm\nRequires-Dist: stale; extra == 'rocm'\n\nText.\n");
    user.shell("tar -czf probe.tar.gz src").succeeds();
    user.write("cairn/config/repos.yaml", "repos: {site: " + user.root().resolve("repo") + "}\n");
    user.write(
        "repo/packages/probe.yaml",
        """
        name: probe
        versions: [{version: "1.0", url: "file://%s/probe.tar.gz", sha256: "%s"}]
        languages: [c]
        depends_on: [hip+dev, {spec: python, type: [build, run]}]
        steps:
          - commands: [[sh, -ec, '$CC -shared -fPIC -I"$0/include" native.c -L"$0/lib" -lamdhip64 -o probe/native.so', "${rocm}"]]
          - install: [{files: "probe*", to: "${site_packages}"}]
        """
            .formatted(user.root(), Checksums.of(user.root().resolve("probe.tar.gz"))));
    user.cairn("external", "find", "-p", "/usr/bin", "python").succeeds();

    Result made =
        user.cairn(
                "wheel",
                "probe",
                "^rocm@7.13.0",
                "origin=therock",
                "amdgpu_target=gfx942",
                "-o",
                "dist")
            .succeeds();
    assertThat(made.lines())
        .singleElement()
        .asString()
        .startsWith("pip install --extra-index-url " + server.url() + "/multi/ ")
        .contains("probe-1.0+rocm7.13.0-cp3");

    user.set("PIP_INDEX_URL", server.url() + "/nothing")
        .set("PIP_CONFIG_FILE", "/dev/null")
        .set("PIP_DISABLE_PIP_VERSION_CHECK", "1");
    user.shell(
            "chmod -R u+w cairn; rm -r cairn; pip() { "
                + PYTHON
                + " -m pip \"$@\" --target site --ignore-installed; }; "
                + made.out())
        .succeeds();
    assertThat(user.shell("cd site; ls -d *.dist-info").succeeds().lines())
        .containsExactlyInAnyOrder(
            "amd_torch_device_gfx942-2.10.0+rocm7.13.0.dist-info",
            "numpy-2.3.0.dist-info",
            "probe-1.0+rocm7.13.0.dist-info",
            "rocm-7.13.0.dist-info",
            "rocm_sdk_core-7.13.0.dist-info",
            "rocm_sdk_device_gfx942-7.13.0.dist-info",
            "rocm_sdk_libraries-7.13.0.dist-info",
            "torch-2.10.0+rocm7.13.0.dist-info");
    assertThat(
            user.shell("cd site; env -i " + PYTHON + " -c 'import probe; print(probe.version)'")
                .succeeds()
                .lines())
        .containsExactly("71300");
  }

  @Test
  void theWheelOfUcclIsPlannedFromTheRockAndOtherRequestsAreRefusedEarly() {
    assertThat(
            user.cairn(
                    "install", "--dry-run", "uccl+rocm", "^rocm", "origin=therock", "^python@3.12")
                .succeeds()
                .out())
        .containsPattern("download .* hip@10\\.1")
        .containsPattern("build .* uccl@");
    assertThat(user.cairn("wheel", "rccl@7.13.0").exits(2).err()).contains("not a Python package");
    assertThat(
            user.set("CAIRN_ORIGINS", "system,amd,source")
                .cairn("wheel", "uccl+rocm", "^rocm@6.3.3")
                .exits(2)
                .err())
        .contains("origin=therock");
    assertThat(server.requests()).isEmpty();
  }

  @Test
  void aLockKeepsItsWheelsAndAnEditThroughAPrefixReachesNoRepair() {
    user.write("env/spack.yaml", "spack: {specs: [hip@7.13.0 origin=therock], view: false}\n");
    user.cairn("-e", "env", "install").succeeds();
    user.shell(
            "rm -r cairn/store cairn/cache; cd www/multi/rocm-sdk-core;"
                + " cp *rc1*.whl rocm_sdk_core-7.13.0.post1-py3-none-linux_x86_64.whl")
        .succeeds();
    user.cairn("install", "-f", "env/cairn.lock").succeeds();
    Path hip = Path.of(user.cairn("location", "hip").succeeds().out().strip());
    assertThat(hipVersion(hip)).isEqualTo("71300");
    Path header = hip.resolve("include/hsa/hsa.h");
    user.shell("touch -r %1$s time; echo edit >> %1$s; touch -r time %1$s".formatted(header))
        .succeeds();
    user.cairn("verify", "--repair").succeeds();
    assertThat(header).isEmptyFile();
    assertThat(hipVersion(hip)).isEqualTo("71300");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{family}/", "dist-{family}-{release}.tar.gz"})
  void aPinnedFileIsFoundAgainInTheOtherLayouts(String address) {
    use(address);
    user.write(
        "env/spack.yaml",
        "spack: {specs: [rccl@7.13.0 origin=therock amdgpu_target=gfx942], view: false}\n");
    user.cairn("-e", "env", "install").succeeds();
    user.shell("rm -r cairn/store cairn/cache").succeeds();
    user.cairn("install", "-f", "env/cairn.lock").succeeds();
    assertThat(Path.of(user.cairn("location", "rccl").succeeds().out().strip(), "lib/librccl.so.1"))
        .exists();
  }
}
