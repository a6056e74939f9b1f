package cairn.endtoend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import cairn.harness.Checkout;
import cairn.harness.Result;
import cairn.harness.Sandbox;
import cairn.harness.ToySite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs copies of bin/cairn on the jars that Maven has just built. */
class LauncherTest {
  private static final String NOBODY = "setpriv --reuid=65534 --regid=65534 --clear-groups";
  private static final Path JARS = Checkout.root().resolve("cli/target/lib");

  private static ToySite site;
  private static Sandbox user;

  @BeforeAll
  static void unpackAnArchive(@TempDir Path root) throws IOException {
    assumeTrue(Files.isDirectory(JARS), "skipped: run 'mvn package' first");
    Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwxr-xr-x"));
    site = new ToySite(root).program("hello", "echo hello", "");
    user =
        site.user()
            .set("JARS", JARS.toString())
            .set("LAUNCHER", Checkout.root().resolve("bin/cairn").toString());
    site.cairn("install hello").succeeds();
    user.shell(
            """
        mkdir -p 'my apps/bin' 'my apps/lib' links
        cp "$LAUNCHER" 'my apps/bin'; cp "$JARS"/*.jar 'my apps/lib'
        ln -s '../my apps/bin/cairn' links/cairn
        links/cairn --version
        """)
        .succeeds();
  }

  @Test
  void startsThroughALinkFromAnywhereAndMapsItsClasses() {
    Result result =
        user.shell(
                """
        here=$PWD; cd /
        "$here/links/cairn" spec hello
        # Java 17 maps no classes from a folder with a blank in its name.
        cd "$here"; cp -r 'my apps' moved
        CAIRN_JAVA_OPTS=-Xlog:class+load:file=classes:none moved/bin/cairn spec hello >/dev/null
        cat "$here/classes" >&2
        """)
            .succeeds();
    assertThat(result.lines()).singleElement().asString().startsWith("[+]");
    assertThat(
            result
                .err()
                .lines()
                .filter(
                    line ->
                        line.matches(
                            "(cairn.solver.Concretizer|org.sat4j.minisat.core.Solver) .*")))
        .hasSize(2)
        .allMatch(line -> line.endsWith("shared objects file"));
  }

  @Test
  void runGivesTheProgramTheProcessItsInputAndTheUsersLocale() {
    Result result =
        user.shell(
                """
        export LC_ALL=POSIX root=mine
        echo input | links/cairn -c config:build_jobs:1 run hello -- sh -c \\
          'hello; cat; echo "$LC_ALL ${MALLOC_ARENA_MAX-unset} $root $1 $2"; cat /proc/$PPID/comm; exit 7' - "it's é" --help
        """)
            .exits(7);
    assertThat(result.lines())
        .containsExactly("hello", "input", "POSIX unset mine it's é --help", "bash");
    assertThat(user.shell("links/cairn run hello -- true >&-").succeeds().err()).isEmpty();
    user.shell("links/cairn run absent -- true").exits(1);
    user.shell("links/cairn run hello -- absent").exits(127);
  }

  @Test
  void installsOnALoginNodeWithNoHomeAndNoLocale() {
    assumeTrue(
        System.getProperty("user.name").equals("root"),
        "skipped: only root can become another user");
    Result result =
        user.shell(
                """
        mkdir -m 777 scratch; ulimit -v 4194304
        %s prlimit --nproc=64 env -i PATH=/usr/bin:/bin JAVA_HOME="$JAVA_HOME" LANG=C \\
          CAIRN_HOME="$PWD/scratch/josé" CAIRN_JAVA_OPTS='-XX:MaxRAM=1024g -XX:ActiveProcessorCount=128' \\
          links/cairn -C cairn/config install hello
        """
                    .formatted(NOBODY))
            .succeeds();
    assertThat(result.out()).contains("scratch/josé/store");
  }

  @ParameterizedTest
  @CsvSource({
    "800, when_possible, '', '', 4",
    "799, true, '', '', 1",
    "800, false, '', '', 1",
    "800, true, '', -c concretizer:unify:false, 1",
    "800, true, cairn.lock, '', 1",
    "800, true, cairn.lock, --force, 4"
  })
  void onlyALongSolveGetsTheOptimisingCompiler(
      int roots, String unify, String other, String options, int level) {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "skipped: it needs two cores");
    user.write(
        "a stack/spack.yaml",
        "spack:\n  concretizer: {unify: " + unify + "}\n  specs:\n" + "  - hello\n".repeat(roots));
    Result result =
        user.shell(
            """
            rm -f 'a stack/cairn.lock'; touch 'a stack/%s'
            CAIRN_JAVA_OPTS=-XX:+PrintFlagsFinal links/cairn -e 'a stack' concretize %s --help
            """
                .formatted(other, options));
    assertThat(result.succeeds().err()).containsPattern(" TieredStopAtLevel += " + level);
  }

  @Test
  void saysSoWhenJavaIsTooOld() {
    user.write("old/bin/java", "#!/bin/sh\necho 'openjdk version \"11.0.2\"' >&2\n")
        .toFile()
        .setExecutable(true);
    assertThat(user.shell("JAVA_HOME=$PWD/old links/cairn list").exits(1).err())
        .contains("older than Java 17");
  }

  /** Maven and Java are stand-ins here; the launcher's decisions are what is tested. */
  @Test
  void aCheckoutIsBuiltOnceAndAgainWhenASourceChangesOrGoes(@TempDir Path root) throws IOException {
    Sandbox developer =
        new Sandbox(root)
            .unset("CAIRN_NO_REBUILD")
            .set("JAVA_HOME", root.toString())
            .set("PATH", root.resolve("bin") + ":/usr/bin:/bin");
    developer.write("bin/java", "#!/bin/sh\n").toFile().setExecutable(true);
    developer
        .write(
            "bin/mvn",
            "#!/bin/sh\necho noise; test ! -e broken || exit 1\nmkdir -p cli/target/lib; touch cli/target/lib/cairn-cli.jar; echo >> builds\n")
        .toFile()
        .setExecutable(true);
    Files.copy(
        Checkout.root().resolve("bin/cairn"),
        root.resolve("bin/cairn"),
        StandardCopyOption.COPY_ATTRIBUTES);
    developer.write("pom.xml", "");
    developer.write("cli/pom.xml", "");
    Path source = developer.write("core/src/main/A.java", "");
    Path builds = root.resolve("builds");

    assertThat(
            developer
                .shell("for i in 1 2 3; do bin/cairn & done; wait; bin/cairn")
                .succeeds()
                .out())
        .isEmpty();
    assertThat(Files.readAllLines(builds)).hasSize(1);

    Files.setLastModifiedTime(source, FileTime.from(Instant.now()));
    developer.write("broken", "");
    assertThat(developer.run(root + "/bin/cairn").exits(1).err())
        .contains("noise", "could not be built");
    developer
        .shell("rm broken; bin/cairn; bin/cairn; rm core/src/main/A.java; bin/cairn; bin/cairn")
        .succeeds();
    assertThat(Files.readAllLines(builds)).hasSize(3);
  }
}
