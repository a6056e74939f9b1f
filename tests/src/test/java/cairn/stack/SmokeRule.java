package cairn.stack;

import static org.assertj.core.api.Assertions.assertThat;

import cairn.graph.ConcreteNode;
import cairn.graph.ResolvedRecipe;
import cairn.recipe.Instruction;
import cairn.recipe.PackageDef;
import cairn.spec.SpecParser;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A smoke check compiles against a package, runs a program of it, or calls into it. */
final class SmokeRule {
  private static final Set<String> FILE_TESTS = Set.of("test", "[", "ls", "grep", "ldd", "cat");

  /** What is checked by its files alone, and why. */
  private static final Map<String, String> EXEMPT =
      Map.of(
          "rocm", "a group, whose members have their own checks",
          "miopen-deps", "a group, whose members have their own checks",
          "rocm-device-libs", "bitcode, for a compiler that need not be installed",
          "rocm-cmake origin=amd", "text for a CMake that need not be installed",
          "rocm-cmake origin=therock", "text for a CMake that need not be installed",
          "hipfort origin=amd", "modules that only the Fortran compiler of AMD's build reads",
          "composable-kernel@:5 origin=amd", "headers that only hipcc reads",
          "rocm-clang-ocl origin=amd", "a script that names its compiler by a path of AMD's build");

  private SmokeRule() {}

  /** An exemption that is no longer needed fails too. */
  static void require(PackageDef recipe, ConcreteNode node) {
    if (!node.isExternal()) {
      boolean exempt =
          EXEMPT.keySet().stream()
              .map(spec -> SpecParser.parseArguments(List.of(spec)).get(0))
              .anyMatch(node::satisfies);
      assertThat(
              ResolvedRecipe.of(recipe, node).instructions().stream()
                  .anyMatch(SmokeRule::usesThePackage))
          .as("whether a check uses %s from %s", node.label(), node.origin().label())
          .isEqualTo(!exempt);
    }
  }

  static boolean usesThePackage(Instruction instruction) {
    if (instruction instanceof Instruction.CheckCommand check) {
      List<String> words = check.words();
      boolean python = words.get(0).endsWith("python3") && words.contains("-c");
      return python
          ? !words.get(words.size() - 1).matches("( *(from \\S+ )?import [\\w., ]+;?)+")
          : !FILE_TESTS.contains(words.get(0));
    }
    return instruction instanceof Instruction.CheckProgram;
  }
}
