package cairn.build;

import cairn.diagnostic.CairnException;
import cairn.graph.ConcreteNode;
import cairn.recipe.Instruction;
import cairn.recipe.PackageDef;
import cairn.recipe.Template;
import java.util.List;
import java.util.stream.Stream;

/** Finds the placeholders that will have no value, before hours go into what a node builds on. */
public final class TemplateCheck {
  private TemplateCheck() {}

  /** Refuses the first such placeholder in the steps that apply to the node, with its line. */
  public static void require(PackageDef recipe, ConcreteNode node) {
    for (PackageDef.Step step : recipe.steps()) {
      if (!node.satisfies(step.when())) {
        continue;
      }
      try {
        if (node.origin().followsSteps()) {
          ofBuild(step.instruction()).forEach(template -> require(node, template, true));
        }
        if (step.instruction() instanceof Instruction.CheckProgram check) {
          for (List<String> words : check.commands()) {
            words.forEach(template -> require(node, template, node.origin().followsSteps()));
          }
        }
        ofInstalled(step.instruction()).forEach(template -> require(node, template, false));
      } catch (CairnException e) {
        throw CairnException.badInput(step.location(), e.diagnostic().message())
            .withHint(e.diagnostic().hint());
      }
    }
  }

  private static void require(ConcreteNode node, String template, boolean building) {
    Template.expand(
        template,
        placeholder -> {
          Placeholders.requireValue(node, placeholder, building);
          return "";
        });
  }

  /** The templates that are filled during the node's own build. */
  private static List<String> ofBuild(Instruction instruction) {
    if (instruction instanceof Instruction.Replace edit) {
      return List.of(edit.glob(), edit.replacement());
    } else if (instruction instanceof Instruction.Argument argument) {
      return List.of(argument.value());
    } else if (instruction instanceof Instruction.Define define) {
      return List.of(define.value());
    } else if (instruction instanceof Instruction.Command command) {
      return with(command.words(), command.directory());
    } else if (instruction instanceof Instruction.InstallFiles files) {
      return List.of(files.glob(), files.destination());
    } else if (instruction instanceof Instruction.WriteFile file) {
      return List.of(file.path(), file.text());
    } else if (instruction instanceof Instruction.Link link) {
      return List.of(link.path(), link.target());
    } else if (instruction instanceof Instruction.Env env
        && env.scope() == Instruction.Env.Scope.BUILD) {
      return List.of(env.value());
    }
    return List.of();
  }

  /** The templates that are filled once the prefix is, whatever its origin. */
  private static List<String> ofInstalled(Instruction instruction) {
    if (instruction instanceof Instruction.CheckFile check) {
      return List.of(check.glob());
    } else if (instruction instanceof Instruction.CheckLibrary check) {
      return List.of(check.glob());
    } else if (instruction instanceof Instruction.CheckCommand check) {
      return with(check.words(), check.expected());
    } else if (instruction instanceof Instruction.Env env
        && env.scope() != Instruction.Env.Scope.BUILD) {
      return List.of(env.value());
    }
    return List.of();
  }

  private static List<String> with(List<String> words, String another) {
    return Stream.concat(words.stream(), Stream.of(another)).toList();
  }
}
