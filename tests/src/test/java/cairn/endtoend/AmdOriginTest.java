package cairn.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cairn.harness.FileServer;
import cairn.harness.HipProgram;
import cairn.harness.Result;
import cairn.harness.Sandbox;
import cairn.process.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A signed apt repository on loopback, filled with Debian's real ROCm 5.2.3. Its index offers them
 * under AMD's names as the oldest release that the amd origin knows.
 */
class AmdOriginTest {
  private static final String RELEASE = "5.7.1";
  private static final String PUBLISH =
      """
      mkdir -m 700 gnupg; export GNUPGHOME=$PWD/gnupg
      trap 'gpgconf --kill all' EXIT
      for name in pinned other; do
        gpg -q --batch --passphrase '' --quick-gen-key $name@localhost $([ $name = pinned ] && echo rsa2048 || echo ed25519) sign
        gpg --armor --export $name@localhost > $name.key
      done

      # Debian has no rocm-core, so this one package is made here, in AMD's layout.
      top=core/opt/rocm-5.7.1; mkdir -p core/DEBIAN core/usr/lib $top/lib $top/.info
      printf 'Package: rocm-core\\nVersion: 5.7.1\\nArchitecture: amd64\\nMaintainer: t\\nDescription: t\\n' > core/DEBIAN/control
      echo 'int getROCmVersion(int *a, int *b, int *c) { *a = 5; *b = 7; *c = 1; return 0; }' | gcc -shared -fPIC -x c - -o $top/lib/librocm-core.so.1.0
      ln -s /opt/rocm-5.7.1/lib/librocm-core.so.1.0 $top/lib/librocm-core.so.1
      ln -s /opt/rocm/lib/librocm-core.so.1.0 core/usr/lib/librocm-core.so.1.0
      echo 5.7.1-1 > $top/.info/version
      chmod -R go+rX core; dpkg-deb -Zzstd -b core 'pool/rocm-core_1%3a5.7.1+b1_amd64.deb' > /dev/null

      list=dists/jammy/main/binary-amd64; mkdir -p www/5.7.1/$list; mv pool www/5.7.1; cd www/5.7.1
      for pair in rocm-core: libamdhip64-5:hip-runtime-amd libamdhip64-dev:hip-dev libamd-comgr2:comgr \\
          libhsa-runtime64-1:hsa-rocr libhsakmt1:hsa-rocr libhsa-runtime-dev:hsa-rocr-dev rocminfo:; do
        file=$(echo pool/${pair%:*}_*)
        dpkg-deb -f $file Package Version Depends Description
        printf 'Provides: %s\\nFilename: %s\\nSize: %s\\nSHA256: %s\\n\\n' "${pair#*:}" $file $(stat -c %s $file) $(sha256sum < $file | cut -c-64)
      done | gzip > $list/Packages.gz
      cd dists/jammy; file=main/binary-amd64/Packages.gz
      printf 'Codename: jammy\\nSHA256:\\n %s\\t%s  %s\\n' $(sha256sum < $file | cut -c-64) $(stat -c %s $file) $file > Release
      gpg -u pinned@localhost --clearsign -o InRelease Release
      gpg -u pinned@localhost -ab -o Release.gpg Release
      gpg -u other@localhost --clearsign -o ByOther Release
      { echo 'Valid-Until: Wed, 01 Jan 2020 00:00:00 UTC'; cat Release; } | gpg -u pinned@localhost --clearsign -o Expired
      cp "$GNUPGHOME"/../*.key ../../..
      gpg --with-colons --fingerprint pinned@localhost | awk -F: '$1 == "fpr" { print $10; exit }'
      """;

  @TempDir static Path published;
  private static String fingerprint;

  private Sandbox user;
  private FileServer server;

  @BeforeAll
  static void publish() {
    assumeTrue(
        Programs.find("apt-get", System.getenv()).isPresent()
            && System.getProperty("os.arch").equals("amd64"),
        "skipped: this needs Debian's packages for x86-64");
    Sandbox publisher = new Sandbox(published);
    ProcessBuilder download =
        new ProcessBuilder(
            "sh",
            "-c",
            "apt-get download -qq \"$@\" || { apt-get update -qq && apt-get download -qq \"$@\"; }",
            "sh",
            "libamdhip64-5",
            "libamdhip64-dev",
            "libamd-comgr2",
            "libhsa-runtime64-1",
            "libhsakmt1",
            "libhsa-runtime-dev",
            "rocminfo");
    publisher.run(download.directory(publisher.directory("pool").toFile())).succeeds();
    fingerprint = publisher.shell(PUBLISH).succeeds().out().strip();
  }

  @BeforeEach
  void serve(@TempDir Path root) throws IOException {
    user = new Sandbox(root).set("CAIRN_ORIGINS", "amd,source").set("CAIRN_MIRRORS_ONLY", "0");
    user.run("cp", "-r", published.resolve("www").toString(), "www").succeeds();
    server = new FileServer(root.resolve("www"));
    configure(user, server.url());
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private static void configure(Sandbox who, String url) {
    who.write(
        "cairn/config/config.yaml",
        """
        config:
          amd:
            url: %1$s/{release}
            key: %1$s/pinned.key
            fingerprint: %2$s
            suite: jammy
        """
            .formatted(url, fingerprint));
  }

  /** Runs cairn as nobody, from a copy of its classes, since the checkout may be root's alone. */
  private Result unprivileged(String... arguments) {
    List<String> command = new ArrayList<>();
    if (user.run("id", "-u").out().strip().equals("0")) {
      user.shell("chmod 755 .; chown -R 65534:65534 cairn home tmp").succeeds();
      command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    String[] entries =
        System.getProperty("surefire.test.class.path", System.getProperty("java.class.path"))
            .split(File.pathSeparator);
    StringJoiner classPath = new StringJoiner(":");
    for (int i = 0; i < entries.length; i++) {
      Path copy = user.directory("classes").resolve(Integer.toString(i));
      if (!Files.exists(copy) && !entries[i].isEmpty() && Files.exists(Path.of(entries[i]))) {
        user.run("cp", "-r", "--no-preserve=mode", entries[i], copy.toString()).succeeds();
      }
      classPath.add(copy.toString());
    }
    command.addAll(
        List.of(
            System.getProperty("java.home") + "/bin/java",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            classPath.toString(),
            "cairn.cli.Main"));
    command.addAll(List.of(arguments));
    return user.run(command.toArray(String[]::new));
  }

  @Test
  void anUnprivilegedUserInstallsAndRunsIt() throws IOException {
    assertThat(user.cairn("install", "--dry-run", "hip~compiler@" + RELEASE).succeeds().out())
        .contains("download")
        .doesNotContain(" MB");
    assertThat(server.requests()).isEmpty();
    unprivileged("install", "hip~compiler@" + RELEASE).succeeds();
    assertThat(server.requests()).noneMatch(path -> path.contains("rocminfo"));

    List<String> answer =
        unprivileged("run", "hip", "--", HipProgram.build(user), "libamdhip64.so")
            .succeeds()
            .lines();
    assertThat(answer.get(0)).isEqualTo("50221153");
    assertThat(answer.get(1)).startsWith(user.cairnHome().toString());

    Path rocm = Path.of(user.cairn("location", "rocm").succeeds().out().strip());
    assertThat(Files.getAttribute(rocm.resolve(".info/version"), "unix:uid")).isNotEqualTo(0);
    assertThat(rocm.resolve("include/hip/hip_runtime.h")).isRegularFile();
    assertThat(rocm.resolve("lib/librocm-core.so.1").toRealPath()).startsWith(user.cairnHome());

    int asked = server.requests().size();
    assertThat(user.cairn("install", "--dry-run", "rocminfo@" + RELEASE).succeeds().out())
        .containsPattern("2\\d kB.* rocminfo@");
    assertThat(server.requests()).hasSize(asked);
  }

  @Test
  void aDetachedSignatureServesTooAndAMirrorCarriesEverything() throws IOException {
    // As an object store does: it denies what it lacks, and reads a plus as a space.
    server.close();
    server =
        new FileServer(
            user.root().resolve("www"),
            request -> !request.getTarget().matches(".*(InRelease|\\+.*)"));
    configure(user, server.url());
    user.cairn("mirror", "create", "-d", "mirror", "rocminfo@" + RELEASE).succeeds();

    Sandbox isolated = new Sandbox(user.directory("isolated")).set("CAIRN_ORIGINS", "amd");
    configure(isolated, "http://127.0.0.1:1");
    isolated.cairn("mirror", "add", "local", "../mirror").succeeds();
    isolated.cairn("install", "rocminfo@" + RELEASE).succeeds();
    assertThat(Path.of(isolated.cairn("location", "rocm").succeeds().out().strip(), "bin/rocminfo"))
        .isExecutable();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "printf X | dd of=$(echo pool/rocminfo*) bs=1 seek=9000 conv=notrunc; SHA-256",
        "printf X | dd of=$index/main/binary-amd64/Packages.gz bs=1 seek=99 conv=notrunc; SHA-256",
        "sed -i s/jammy/jimmy/ $index/InRelease; does not match its signature",
        "rm $index/InRelease && echo >> $index/Release; does not match its signature",
        "rm $index/InRelease $index/Release.gpg; not signed",
        "cp $index/Release $index/InRelease; not signed",
        "cp $index/ByOther $index/InRelease; signed by the unknown key",
        "cp $index/ByOther $index/InRelease && cp ../other.key ../pinned.key; holds the unknown key"
      })
  void whatDoesNotVerifyIsRefusedAndNoOtherOriginIsTried(String change, String reason) {
    user.shell("cd www/" + RELEASE + "; index=dists/jammy; " + change).succeeds();
    assertThat(user.cairn("install", "rocminfo@" + RELEASE).exits(5).err())
        .contains("does not verify and is refused", reason)
        .doesNotContain("next origin");
    assertThat(user.cairn("find", "--json").succeeds().out())
        .doesNotContain("rocminfo", "hsa-rocr-dev");
  }

  @Test
  void anotherReleaseAtTheAddressIsRefused() {
    user.shell("cp -r www/5.7.1 www/6.0.2").succeeds();
    assertThat(user.cairn("install", "rocm-core@6.0.2").exits(5).err())
        .contains("holds files of ROCm 5.7.1");
  }

  @Test
  void anExpiredIndexIsRefusedFromTheServerButNotFromACopyInAFolder() {
    user.shell("cd www/" + RELEASE + "/dists/jammy; cp Expired InRelease").succeeds();
    assertThat(user.cairn("install", "rocm-core@" + RELEASE).exits(5).err())
        .contains("the index expired on Wed, 01 Jan 2020");
    configure(user, user.root().resolve("www").toString());
    user.cairn("install", "rocm-core@" + RELEASE).succeeds();
  }
}
