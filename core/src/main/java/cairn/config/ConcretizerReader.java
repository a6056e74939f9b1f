package cairn.config;

import cairn.config.ConcretizerSettings.Mixing;
import cairn.config.ConcretizerSettings.Reuse;
import cairn.config.ConcretizerSettings.Unify;
import cairn.diagnostic.Diagnostic;
import cairn.diagnostic.Location;
import cairn.diagnostic.Words;
import cairn.recipe.PackageOrigin;
import cairn.yaml.Yaml;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads {@code concretizer.yaml} and the keys of {@code config.yaml} that steer a solve. */
final class ConcretizerReader {
  private static final String ORIGINS = "CAIRN_ORIGINS";
  private static final Duration NO_TIMEOUT = Duration.ofDays(365);

  private ConcretizerReader() {}

  static ConcretizerSettings read(Configuration configuration) {
    Duration timeout = configuration.get(Settings.TIMEOUT);
    return new ConcretizerSettings(
        configuration.get(Settings.REUSE),
        chosenUnify(configuration),
        maxDuplicates(configuration),
        configuration.get(Settings.COMPILER_MIXING),
        configuration.get(Settings.GENERIC_TARGETS),
        configuration.get(Settings.HOST_COMPATIBLE),
        configuration.get(Settings.DEPRECATED),
        configuration.get(Settings.ORIGINS),
        timeout.isZero() ? NO_TIMEOUT : timeout);
  }

  static Mixing mixing(Yaml value) {
    return value instanceof Yaml.Sequence
        ? new Mixing(false, Set.copyOf(value.texts()))
        : new Mixing(value.bool(), Set.of());
  }

  static Reuse reuse(Yaml value) {
    if (value instanceof Yaml.Mapping) {
      return value.get("roots").bool(true) ? Reuse.ALL : Reuse.DEPENDENCIES;
    }
    return switch (switchOr(value, "dependencies")) {
      case "true" -> Reuse.ALL;
      case "false" -> Reuse.NONE;
      default -> Reuse.DEPENDENCIES;
    };
  }

  /** An older environment says {@code concretization} instead. */
  private static Unify chosenUnify(Configuration configuration) {
    Yaml old = configuration.get("concretization");
    if (!old.isPresent() || configuration.isSet(Settings.UNIFY)) {
      return configuration.get(Settings.UNIFY);
    }
    return old.choice("together", "separately").equals("together")
        ? Unify.TOGETHER
        : Unify.SEPARATELY;
  }

  static Unify unify(Yaml value) {
    return switch (switchOr(value, "when_possible")) {
      case "true" -> Unify.TOGETHER;
      case "false" -> Unify.SEPARATELY;
      default -> Unify.WHEN_POSSIBLE;
    };
  }

  private static String switchOr(Yaml value, String third) {
    Optional<Boolean> truth = value.asBool();
    return truth.isPresent() ? truth.get().toString() : value.choice("true", "false", third);
  }

  private static Map<String, Integer> maxDuplicates(Configuration configuration) {
    if (!configuration.get(Settings.ALLOWS_DUPLICATES)) {
      return Map.of();
    }
    Map<String, Integer> limits = new TreeMap<>(Settings.MAX_DUPLICATES.defaultIn(configuration));
    limits.putAll(configuration.get(Settings.MAX_DUPLICATES));
    return Collections.unmodifiableMap(limits);
  }

  static boolean allowsDuplicates(Configuration configuration, Yaml strategy) {
    String chosen = strategy.choice("minimal", "none", "full");
    if (chosen.equals("full")) {
      configuration.warn(
          Diagnostic.at(strategy.location(), "the strategy 'full' is read as 'minimal'"));
    }
    return !chosen.equals("none");
  }

  static Map<String, Integer> copies(Configuration configuration, Yaml value) {
    Map<String, Integer> limits = new TreeMap<>();
    for (Yaml.Entry entry : value.entries()) {
      int copies = SettingReaders.positive(entry.value());
      if (!entry.key().equals("default")) {
        limits.put(entry.key(), copies);
      } else if (copies > 1) {
        configuration.warn(
            Diagnostic.at(
                entry.location(), "not honoured: name each package that may have copies"));
      }
    }
    return limits;
  }

  /** All origins by default, which is not written as a list: a user's list would add to it. */
  static Located<Set<PackageOrigin>> origins(Configuration configuration, Yaml configured) {
    String variable = configuration.variable(ORIGINS);
    Yaml value =
        variable.isBlank() ? configured : new Yaml.Scalar(variable, ORIGINS, Location.of(ORIGINS));
    if (!value.isPresent()) {
      return new Located<>(Set.of(PackageOrigin.values()), Location.DEFAULT);
    }
    Set<PackageOrigin> origins = EnumSet.noneOf(PackageOrigin.class);
    for (Yaml item : value.items()) {
      for (String label : item.text().strip().split("[,\\s]+")) {
        Optional<PackageOrigin> origin = PackageOrigin.find(label.toLowerCase(Locale.ROOT));
        if (origin.isEmpty()) {
          throw item.error("there is no origin named '" + label + "'")
              .withHint("the origins are " + Words.list(PackageOrigin.labels(), "and"));
        }
        origins.add(origin.get());
      }
    }
    return new Located<>(Collections.unmodifiableSet(origins), value.location());
  }
}
