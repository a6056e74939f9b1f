package cairn.recipe;

import java.util.List;

/** Declares how to tell that a package is there: after an install, or on the machine. */
public final class ChecksBuilder {
  private final RecipeBuilder recipe;

  ChecksBuilder(RecipeBuilder recipe) {
    this.recipe = recipe;
  }

  public ChecksBuilder when(String spec) {
    return new ChecksBuilder(recipe.when(spec));
  }

  public ChecksBuilder files(String... globs) {
    for (String glob : recipe.templates(globs)) {
      add(new Instruction.CheckFile(glob));
    }
    return this;
  }

  public ChecksBuilder library(String glob) {
    return add(new Instruction.CheckLibrary(recipe.template(glob)));
  }

  /** The command must succeed and print {@code expected}, which may be empty. */
  public ChecksBuilder command(String expected, String... words) {
    return add(new Instruction.CheckCommand(recipe.templates(words), recipe.template(expected)));
  }

  /** Writes a file, and runs commands that compile and start it. */
  public ChecksBuilder program(String file, String text, List<List<String>> commands) {
    return add(
        new Instruction.CheckProgram(
            file,
            text,
            commands.stream()
                .map(words -> recipe.templates(words.toArray(String[]::new)))
                .toList()));
  }

  public ChecksBuilder detectProgram(String program, String versionPattern, String... arguments) {
    return add(
        new Instruction.DetectProgram(program, List.of(arguments), recipe.pattern(versionPattern)));
  }

  public ChecksBuilder detectVersion(String glob, String versionPattern) {
    return add(new Instruction.DetectVersion(glob, recipe.pattern(versionPattern)));
  }

  public ChecksBuilder detectValues(String variant, String pattern, String... words) {
    return add(new Instruction.DetectValues(variant, List.of(words), recipe.pattern(pattern)));
  }

  /** Of the calls whose globs all match, the last gives the external's variants. */
  public ChecksBuilder detectFiles(String variants, String... globs) {
    return add(new Instruction.DetectFiles(List.of(globs), variants));
  }

  public ChecksBuilder hostNeeds(Instruction.HostNeed.Kind kind, String name, String remedy) {
    return add(new Instruction.HostNeed(kind, name, remedy));
  }

  private ChecksBuilder add(Instruction instruction) {
    recipe.add(instruction);
    return this;
  }
}
