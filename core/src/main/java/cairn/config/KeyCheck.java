package cairn.config;

import cairn.diagnostic.Diagnostic;
import cairn.diagnostic.Suggestions;
import cairn.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;

/** Holds the keys of a section against {@link KnownKeys}. */
final class KeyCheck {
  private final List<Diagnostic> unknown = new ArrayList<>();
  private final List<Diagnostic> unused = new ArrayList<>();
  private int keys;
  private int honoured;

  static List<Diagnostic> unknownKeys(Yaml.Entry section) {
    KeyCheck check = new KeyCheck();
    check.section(section);
    return check.unknown;
  }

  void section(Yaml.Entry section) {
    visit(
        section.key().equals("modules") ? OldSpellings.modernize(section) : section,
        KnownKeys.ROOT,
        "");
  }

  /** The keys that neither cairn nor Spack has. */
  List<Diagnostic> unknown() {
    return unknown;
  }

  /** The keys of Spack's that have no effect in cairn. */
  List<Diagnostic> unused() {
    return unused;
  }

  /** How many keys were seen, at any depth. */
  int keys() {
    return keys;
  }

  int honoured() {
    return honoured;
  }

  private void visit(Yaml.Entry entry, KnownKeys.Key parent, String above) {
    KnownKeys.Key key = parent.child(entry.key());
    String path = above + entry.key();
    if (key == null || isStrayInModuleTree(entry, parent, above)) {
      unknown.add(
          Diagnostic.at(entry.location(), "unknown key '" + path + "'")
              .withHint(Suggestions.didYouMean(entry.key(), parent.names())));
    } else if (!key.reason(entry.value()).isEmpty()) {
      unused.add(
          Diagnostic.at(
              entry.location(), "'" + path + "' is not honoured: " + key.reason(entry.value())));
    } else {
      keys++;
      honoured++;
      descend(entry.value(), key, path + ":");
      return;
    }
    keys += 1 + count(entry.value());
  }

  /** Any spec may head a section of a module tree, but a key with a plain value is no section. */
  private static boolean isStrayInModuleTree(Yaml.Entry entry, KnownKeys.Key parent, String above) {
    return above.startsWith("modules:")
        && above.matches("modules:[^:]+:(lmod|tcl):")
        && !entry.key().equals("all")
        && !parent.names().contains(entry.key())
        && entry.value().isPresent()
        && !(entry.value() instanceof Yaml.Mapping);
  }

  private void descend(Yaml value, KnownKeys.Key key, String path) {
    if (key.names().isEmpty()) {
      int below = count(value);
      keys += below;
      honoured += below;
    } else if (value instanceof Yaml.Sequence) {
      for (Yaml item : value.items()) {
        descend(item, key, path);
      }
    } else if (value instanceof Yaml.Mapping) {
      for (Yaml.Entry entry : value.entries()) {
        visit(entry, key, path);
      }
    }
  }

  private static int count(Yaml value) {
    int count = 0;
    if (value instanceof Yaml.Sequence) {
      for (Yaml item : value.items()) {
        count += count(item);
      }
    } else if (value instanceof Yaml.Mapping) {
      for (Yaml.Entry entry : value.entries()) {
        count += 1 + count(entry.value());
      }
    }
    return count;
  }
}
