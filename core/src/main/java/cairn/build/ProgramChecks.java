package cairn.build;

import cairn.files.FileTrees;
import cairn.graph.ResolvedRecipe;
import cairn.recipe.Instruction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Compiles and runs programs against a fresh build, while its compilers are still at hand. */
final class ProgramChecks {
  private ProgramChecks() {}

  static void run(Job job, ResolvedRecipe recipe) throws IOException {
    Path folder = job.stage().root().resolve("smoke");
    for (Instruction.CheckProgram check : recipe.all(Instruction.CheckProgram.class)) {
      FileTrees.tryDelete(folder);
      PrefixFiles.write(folder.resolve(check.file()), check.text(), false);
      for (List<String> words : check.commands()) {
        job.run(SmokeChecks.PHASE, folder, fill(words, job.values(), job.prefix()));
      }
    }
  }

  /** A library's glob becomes its first match, with the run path that finds it again. */
  static List<String> fill(List<String> templates, Placeholders values, Path prefix)
      throws IOException {
    List<String> words = new ArrayList<>();
    for (String template : templates) {
      Optional<Path> library =
          template.startsWith("${prefix}/") && template.contains("*")
              ? values.find(prefix, template).stream().filter(Files::exists).findFirst()
              : Optional.empty();
      words.add(library.map(Path::toString).orElse(values.fill(template)));
      library.map(Path::getParent).ifPresent(folder -> words.addAll(runPath(folder)));
    }
    return words;
  }

  static List<String> runPath(Path folder) {
    return List.of("-Xlinker", "-rpath", "-Xlinker", folder.toString());
  }
}
