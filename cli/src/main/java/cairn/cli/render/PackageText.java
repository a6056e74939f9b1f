package cairn.cli.render;

import cairn.cli.render.TermList.Row;
import cairn.diagnostic.Secrets;
import cairn.diagnostic.Words;
import cairn.packages.BuiltinRepository;
import cairn.packages.Verification;
import cairn.recipe.Instruction;
import cairn.recipe.PackageDef;
import cairn.recipe.PackageOrigin;
import cairn.recipe.Rule;
import cairn.recipe.Source;
import cairn.recipe.Tags;
import cairn.recipe.VariantDef;
import cairn.recipe.VersionDef;
import cairn.spec.DepType;
import cairn.spec.Spec;
import cairn.spec.VariantConstraint;
import cairn.version.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A recipe as the page of {@code info}. */
public record PackageText(Channel out, int width) {
  public static List<VersionDef> newestFirst(PackageDef def) {
    return def.versions().stream()
        .sorted(Comparator.comparing(VersionDef::version).reversed())
        .toList();
  }

  public void print(PackageDef def) {
    String description = def.about().description();
    String title = def.name() + (description.isEmpty() ? "" : ": " + description);
    out.println(
        out.paint(Style.BOLD, def.name())
            + String.join("\n", TermList.wrap(title, width)).substring(def.name().length()));
    new TermList(out, width).print(about(def));
    section("Versions", newestFirst(def).stream().map(PackageText::version).toList());
    section("Tested", tested(def));
    section(
        "Variants",
        def.variants().stream()
            .sorted(Comparator.comparing(VariantDef::name))
            .map(PackageText::variant)
            .toList());
    section(
        "Dependencies",
        def.rules(Rule.Dependency.class).stream()
            .sorted(Comparator.comparing(rule -> rule.spec().name()))
            .map(
                rule ->
                    new Row(
                        rule.spec().toString(),
                        join(String.join(", ", DepType.labels(rule.types())), when(rule.when()))))
            .toList());
    section("Host", hostNeeds(def));
    section(
        "Provides",
        def.rules(Rule.Provides.class).stream()
            .map(rule -> new Row(rule.virtual().toString(), when(rule.when())))
            .toList());
    section(
        "Requires",
        def.rules(Rule.Requirement.class).stream()
            .map(rule -> new Row(requirement(rule), join(when(rule.when()), rule.reason())))
            .toList());
    section(
        "Conflicts",
        def.rules(Rule.Conflict.class).stream()
            .map(rule -> new Row(rule.spec().toString(), join(when(rule.when()), rule.reason())))
            .toList());
  }

  private static List<Row> about(PackageDef def) {
    return Stream.of(
            new Row("Homepage", Secrets.hidden(def.about().homepage())),
            new Row("Licence", String.join(", ", def.about().licenses())),
            new Row("Tags", String.join(", ", def.about().tags())),
            new Row(
                "Part of",
                def.isFamilyMember() ? def.family() + ", whose version and origin it shares" : ""),
            new Row(
                "Recipe",
                def.namespace()
                    + ", "
                    + (def.namespace().equals(BuiltinRepository.NAMESPACE) && def.buildable()
                        ? "shipped with cairn"
                        : def.location())
                    + (def.buildable() || def.hasTag(Tags.SPACK)
                        ? ""
                        : "; facts only, with no build steps")))
        .filter(row -> !row.text().isEmpty())
        .toList();
  }

  /** For each version, what became of each origin in cairn's own tests. */
  private static List<Row> tested(PackageDef def) {
    Map<Version, List<String>> results = new LinkedHashMap<>();
    for (Verification.Entry entry : Verification.of(def)) {
      results
          .computeIfAbsent(entry.version(), key -> new ArrayList<>())
          .add(
              entry.origin().label()
                  + switch (entry.level()) {
                    case SOLVED -> ": only solved";
                    case CHECKOUT -> ": built as a checkout and smoke-checked";
                    case BUILT ->
                        (entry.origin() == PackageOrigin.SOURCE ? ": built" : ": installed")
                            + " and smoke-checked";
                  });
    }
    List<Row> rows = new ArrayList<>();
    results.forEach(
        (version, parts) -> rows.add(new Row(version.toString(), String.join("; ", parts))));
    return rows;
  }

  private static List<Row> hostNeeds(PackageDef def) {
    List<Row> rows = new ArrayList<>();
    for (PackageDef.Step step : def.steps()) {
      if (step.instruction() instanceof Instruction.HostNeed need) {
        String kind = need.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        rows.add(
            new Row(
                need.name(),
                join("a " + kind + " that cairn does not install", when(step.when()))));
      } else if (step.instruction() instanceof Instruction.Needs needs) {
        rows.add(
            new Row(
                "to build",
                join(
                    needs.memoryGiB() == 0 ? "" : "about " + needs.memoryGiB() + " GiB of memory",
                    needs.diskGiB() == 0 ? "" : "about " + needs.diskGiB() + " GiB of disk",
                    when(step.when()))));
      }
    }
    return rows;
  }

  private static Row version(VersionDef def) {
    String status =
        def.status() == VersionDef.Status.NORMAL
            ? ""
            : def.status().name().toLowerCase(Locale.ROOT);
    Source source = def.source();
    String where = "";
    if (source instanceof Source.Archive archive) {
      where = Secrets.hidden(archive.url());
    } else if (source instanceof Source.Git git) {
      where = Secrets.hidden(git.url()) + " at " + git.commit();
    } else if (source instanceof Source.PythonIndex file) {
      where = file.fileName();
    }
    return new Row((def.version() + " " + status).strip(), where);
  }

  private static Row variant(VariantDef def) {
    String defaults = String.join(",", def.defaults());
    String kind = def.kind() == VariantDef.Kind.MULTI ? "any of " : "one of ";
    boolean listed = def.kind() != VariantDef.Kind.BOOL && !def.values().isEmpty();
    String term =
        def.kind() == VariantDef.Kind.BOOL
            ? VariantConstraint.of(def.name(), defaults).toString()
            : def.name() + "=" + defaults;
    return new Row(
        term,
        join(
            def.description(),
            listed ? kind + String.join(", ", def.values()) : "",
            when(def.when())));
  }

  private static String requirement(Rule.Requirement rule) {
    String options = Words.list(rule.options().stream().map(Spec::toString).toList(), "or");
    return switch (rule.policy()) {
      case ONE_OF -> rule.options().size() > 1 ? "exactly one of " + options : options;
      case ANY_OF -> options;
      case PREFER -> "preferably " + options;
      case CONFLICT -> "not " + options;
    };
  }

  private static String when(Spec condition) {
    return condition.isUnconstrained() ? "" : "when " + condition.withName("");
  }

  private static String join(String... parts) {
    return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining("; "));
  }

  private void section(String heading, List<Row> rows) {
    new TermList(out, width).section(heading, rows.stream().distinct().toList());
  }
}
