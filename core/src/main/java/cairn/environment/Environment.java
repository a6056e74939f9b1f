package cairn.environment;

import cairn.config.Configuration;
import cairn.config.Developed;
import cairn.config.Manifests;
import cairn.diagnostic.CairnException;
import cairn.diagnostic.Location;
import cairn.files.ChangedMeanwhile;
import cairn.files.FileChange;
import cairn.files.FileEdits;
import cairn.files.FileTrees;
import cairn.files.SystemErrors;
import cairn.graph.ConcreteNode;
import cairn.lockfile.LockFile;
import cairn.spec.Spec;
import cairn.spec.SpecParser;
import cairn.yaml.Yaml;
import cairn.yaml.YamlEditor;
import cairn.yaml.YamlReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A folder with a {@code spack.yaml}, and the {@code cairn.lock} that settles it. */
public final class Environment {
  private static final String LOCK = LockFile.NAME;
  private static final String TEMPLATE =
      """
      # The packages of this environment, and any settings for it.
      spack:
        specs: []
        view: true
        concretizer:
          unify: true
      """;

  private final Path manifest;
  private final Configuration configuration;
  private final YamlEditor editor;
  private final String top;
  private final String lockStamp;

  /** The lock as it was last read, since reading a stack's takes longer than solving a root. */
  private Optional<LockFile> read = Optional.empty();

  private String readStamp = "";
  private @Nullable List<RootGroup> groups;

  /** The configuration must have this manifest among its sources. */
  public Environment(Path manifest, Configuration configuration) {
    this.manifest = manifest;
    this.configuration = configuration;
    this.editor = new YamlEditor(manifest);
    FileEdits.settle(lockFile());
    this.lockStamp = stamp(lockFile());
    Yaml document = editor.get(List.of());
    if (document.isPresent() && Manifests.topKey(document).isEmpty()) {
      throw document.error(
          "an environment's file starts with 'spack:', with all else indented under it");
    }
    if (!document.isPresent() && Files.exists(manifest.resolveSibling(LOCK))) {
      throw document
          .error("this file is empty, though the environment has a lock")
          .withHint("restore it, or write 'spack: {specs: []}' if all packages are to go");
    }
    this.top = Manifests.topKey(document).orElse("spack");
  }

  /** Makes an empty environment, or one from a copy of another's file, and returns its manifest. */
  public static Path create(Path folder, @Nullable Path model) {
    if (Manifests.in(folder).isPresent()) {
      throw CairnException.badInput(folder + " is an environment already");
    }
    if (model != null && Manifests.topKey(YamlReader.read(model)).isEmpty()) {
      throw CairnException.badInput(
              Location.of(model.toString()), "this is no environment's file: it has no 'spack:'")
          .withHint(
              model.toString().endsWith(".lock")
                  ? "give the spack.yaml beside it, then copy " + LOCK + " into the new folder"
                  : null);
    }
    Path manifest = folder.resolve("spack.yaml");
    try {
      byte[] text =
          model == null ? TEMPLATE.getBytes(StandardCharsets.UTF_8) : Files.readAllBytes(model);
      FileEdits.commit(List.of(FileChange.edit(manifest, null, text)));
    } catch (IOException e) {
      throw SystemErrors.cannot("write", manifest, e);
    }
    return manifest;
  }

  public Path manifest() {
    return manifest;
  }

  public Path folder() {
    return FileTrees.parent(manifest);
  }

  public Path lockFile() {
    return folder().resolve(LOCK);
  }

  public Optional<LockFile> lock() {
    String now = stamp(lockFile());
    if (!now.equals(readStamp)) {
      read = now.isEmpty() ? Optional.empty() : Optional.of(LockFile.read(lockFile()));
      readStamp = now;
    }
    return read;
  }

  /** The lock, if it was made for the requests as they are now. */
  public Optional<LockFile> currentLock() {
    Set<String> wanted = roots().stream().map(Root::toString).collect(Collectors.toSet());
    return lock()
        .filter(
            lock ->
                lockedRoots(lock).keySet().stream()
                    .map(Root::toString)
                    .collect(Collectors.toSet())
                    .equals(wanted))
        .filter(lock -> lock.develop().equals(developed(configuration)));
  }

  /** The entries of {@code develop}, as a lock holds them. */
  public static List<String> developed(Configuration configuration) {
    return Developed.read(configuration).stream().map(one -> one.written().toString()).toList();
  }

  /** The roots, with definitions and matrices written out. */
  public List<Spec> requests() {
    return roots().stream().map(Root::spec).distinct().toList();
  }

  public List<Root> roots() {
    return groups().stream().flatMap(group -> group.roots().stream()).toList();
  }

  /**
   * What a lock holds for each root. One from before groups were solved apart serves those groups
   * that have no settings of their own.
   */
  public Map<Root, ConcreteNode> lockedRoots(LockFile lock) {
    Map<Root, ConcreteNode> stated = Root.lockedIn(lock);
    Map<Root, ConcreteNode> locked = new LinkedHashMap<>(stated);
    List<Root> wanted = roots();
    for (RootGroup group : lock.groups().isEmpty() ? groups() : List.<RootGroup>of()) {
      for (Root root : group.override().isPresent() ? List.<Root>of() : group.roots()) {
        Root loose = new Root("", root.spec());
        if (!group.name().isEmpty() && stated.containsKey(loose)) {
          locked.put(root, stated.get(loose));
          locked.keySet().removeIf(one -> one.equals(loose) && !wanted.contains(loose));
        }
      }
    }
    return locked;
  }

  public List<RootGroup> groups() {
    if (groups == null) {
      groups = expand(Yaml::text);
    }
    return groups;
  }

  /** The groups as they would be after {@link #rewrite}. */
  public List<RootGroup> groups(Pins pins) {
    return expand(item -> owns(item.location()) ? pins.rewrite(item.text()) : item.text());
  }

  private List<RootGroup> expand(Function<Yaml, String> reader) {
    return new SpecLists(configuration, reader).groups(editor.get(List.of(top, "specs")));
  }

  /** Adds a spec to the roots or to a definition; false if it is there already. */
  public boolean add(Spec spec, String list) {
    List<Yaml> items = new ArrayList<>(items(list));
    if (items.stream().anyMatch(item -> spec.equals(plainSpec(item)))) {
      return false;
    }
    items.add(new Yaml.Scalar(spec.toString(), list, Location.REQUEST));
    replace(list, items);
    return true;
  }

  /** Removes the entries that are the spec, or else all that it describes, and returns them. */
  public List<String> remove(Spec spec, String list) {
    List<Yaml> items = items(list);
    List<Yaml> gone = items.stream().filter(item -> spec.equals(plainSpec(item))).toList();
    if (gone.isEmpty()) {
      gone =
          items.stream()
              .filter(
                  item ->
                      plainSpec(item) != null
                          && SpecLists.implies(Objects.requireNonNull(plainSpec(item)), spec))
              .toList();
    }
    if (gone.isEmpty()) {
      boolean generated = requests().stream().anyMatch(root -> SpecLists.implies(root, spec));
      throw CairnException.badInput(
              Location.of(manifest.toString()), "'" + list + "' has no entry for " + spec)
          .withHint(
              generated
                  ? "it comes from a definition or a matrix: name the definition with --list-name, or add an exclude"
                  : null);
    }
    List<Yaml> rest = new ArrayList<>(items);
    rest.removeAll(gone);
    replace(list, rest);
    return gone.stream().map(Yaml::text).toList();
  }

  /** Whether a setting stands in the environment's folder. Files elsewhere may serve others too. */
  boolean owns(Location location) {
    return location.source().startsWith(folder() + "/");
  }

  /** Saves a lock with the environment's own files rewritten, and returns those that changed. */
  public List<Path> rewrite(Pins pins, LockFile lock) {
    List<Yaml> values = new ArrayList<>(configuration.get("definitions").items());
    configuration
        .get("packages")
        .entries()
        .forEach(section -> values.addAll(section.value().get("require").items()));
    List<YamlEditor> editors = new ArrayList<>(List.of(editor));
    values.stream()
        .map(Yaml::location)
        .filter(this::owns)
        .map(location -> Path.of(location.source()))
        .distinct()
        .filter(file -> !file.equals(manifest))
        .forEach(file -> editors.add(new YamlEditor(file)));
    editors.forEach(one -> new PinnedFile(one, pins).rewrite());
    groups = null;
    return save(editors, lock).stream().filter(file -> !file.equals(lockFile())).toList();
  }

  /** Writes the edits to the manifest and a new lock, both or neither. */
  public void save(LockFile lock) {
    save(List.of(editor), lock);
  }

  private List<Path> save(List<YamlEditor> editors, LockFile lock) {
    List<FileChange> changes = new ArrayList<>();
    editors.forEach(one -> changes.addAll(one.changes()));
    changes.add(lock.replacing(lockFile()));
    if (!stamp(lockFile()).equals(lockStamp)) {
      throw new ChangedMeanwhile(lockFile());
    }
    return FileEdits.commit(changes);
  }

  /** Tells one state of a file from the next without reading it, since a lock may be large. */
  private static String stamp(Path file) {
    try {
      return Files.exists(file)
          ? Files.readAttributes(file, "unix:ino,size,lastModifiedTime").toString()
          : "";
    } catch (IOException e) {
      throw SystemErrors.cannot("read", file, e);
    }
  }

  /** Writes the edits to the manifest, and returns whether there were any. */
  public boolean save() {
    return editor.save();
  }

  private static @Nullable Spec plainSpec(Yaml item) {
    return item instanceof Yaml.Scalar && !item.text().startsWith("$")
        ? SpecParser.parseOne(item.text(), item.location())
        : null;
  }

  private List<Yaml> items(String list) {
    return list.equals("specs")
        ? editor.get(List.of(top, list)).items()
        : definitions().get(definitionOf(list)).get(list).items();
  }

  private void replace(String list, List<Yaml> items) {
    groups = null;
    Yaml sequence = new Yaml.Sequence(items, list, Location.REQUEST);
    if (list.equals("specs")) {
      editor.set(List.of(top, list), sequence);
      return;
    }
    List<Yaml> definitions = new ArrayList<>(definitions());
    int index = definitionOf(list);
    List<Yaml.Entry> entries =
        definitions.get(index).entries().stream()
            .map(entry -> entry.key().equals(list) ? entry.withValue(sequence) : entry)
            .toList();
    definitions.set(index, new Yaml.Mapping(entries, "definitions", Location.REQUEST));
    editor.set(
        List.of(top, "definitions"),
        new Yaml.Sequence(definitions, "definitions", Location.REQUEST));
  }

  private List<Yaml> definitions() {
    return editor.get(List.of(top, "definitions")).items();
  }

  private int definitionOf(String list) {
    List<Yaml> definitions = definitions();
    for (int i = 0; i < definitions.size(); i++) {
      if (definitions.get(i).entry(list).isPresent()
          && SpecLists.applies(definitions.get(i), configuration)) {
        return i;
      }
    }
    throw CairnException.badInput(
        Location.of(manifest.toString()), "no definition named '" + list + "' applies here");
  }
}
