package cairn.cli;

import cairn.cli.session.Invocation;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.file.PathUtils;

/**
 * Runs some typical commands in a throw-away home, none of which uses the network. The launcher
 * records the classes that they load, and maps them at every later start.
 */
public final class Training {
  private static final String COMMANDS =
      """
      --help
      install --help
      list
      info rccl
      spec uccl+rocm amdgpu_target=gfx942 ^rocm@6.3.3
      spec --json rccl@6.3.3 ^hip@6.4
      install --dry-run rccl@6.3.3 origin=amd
      graph uccl+rocm --format dot
      graph uccl+rocm --format svg
      graph hip --format html
      graph hip --format mermaid
      graph hip --format json
      graph hip
      matrix hip --format svg
      matrix hip --format markdown
      matrix hip --across rocm@6.3.3
      -c repos:facts:catalog.jsonl.gz spec --json fact %gcc
      -c repos:facts:catalog.jsonl.gz spec fact+old
      -C site -c repos:facts:catalog.jsonl.gz spec fact
      install sample
      env create project
      -e project -c repos::{} install
      -e project -c repos::{} install
      env create stack
      -e stack add sample
      -e stack concretize
      -e stack add sample~shared zlib-ng
      -e stack -c concretizer:unify:false concretize
      -e stack add cmake
      -e stack -c concretizer:unify:when_possible concretize
      find
      load --sh sample
      module lmod diff
      -c modules:default:lmod:spider_cache:false module lmod refresh -y
      module tcl refresh -y
      module tcl refresh -y
      buildcache keys --create
      buildcache push ./pushed sample
      -c mirrors:pushed:pushed install --overwrite --cache-only sample
      """;

  private static final String CATALOG =
      """
      {"name":"fact","description":"Not only ASCII: é","versions":[{"version":"2"},{"version":"1","deprecated":true}],\
      "variants":[{"name":"old","kind":"bool","default":["false"]}],\
      "dependencies":[{"spec":"c","types":["build"]}],"conflicts":[{"spec":"+old","when":"@2"}]}
      {"name":"compiler-wrapper","tags":["runtime"],"versions":[{"version":"1"}]}
      {"name":"gcc-runtime","tags":["runtime"],"dependencies":[{"spec":"gcc","types":["build"]}]}
      """;

  private static final String PREFERENCES =
      """
      packages:
        all: {providers: {c: [gcc]}, variants: +old}
      """;
  private static final String RECIPE =
      """
      versions: "1"
      write: {path: bin/sample, text: sample}
      variants: [{name: shared, default: true}]
      commands: [touch, "${prefix}/made"]
      checks: {files: bin/sample}
      """;

  private Training() {}

  public static void main(String[] arguments) throws IOException {
    Main.tuneLibraries();
    Rehearsal.begin();
    Path home = Files.createTempDirectory("cairn-training");
    try {
      prepare(home);
      Map<String, String> environment =
          Map.of("CAIRN_HOME", home.toString(), "HOME", home.toString(), "PATH", "/usr/bin:/bin");
      for (String command : COMMANDS.split("\n")) {
        Main.run(
            List.of(command.split(" ")),
            new Invocation(environment, home, System.in, System.out, System.err, true));
      }
    } finally {
      PathUtils.deleteDirectory(home);
    }
  }

  private static void prepare(Path home) throws IOException {
    Files.writeString(
        Files.createDirectories(home.resolve("site/packages")).resolve("sample.yaml"), RECIPE);
    Files.writeString(
        Files.createDirectories(home.resolve("config")).resolve("repos.yaml"),
        "repos: {site: ../site}\n");
    Files.writeString(home.resolve("site/packages.yaml"), PREFERENCES);
    try (OutputStream catalog =
        new GZIPOutputStream(Files.newOutputStream(home.resolve("catalog.jsonl.gz")))) {
      catalog.write(CATALOG.getBytes(StandardCharsets.UTF_8));
    }
  }
}
