package cairn.lockfile;

import cairn.diagnostic.CairnException;
import cairn.diagnostic.Location;
import cairn.files.ChangedMeanwhile;
import cairn.files.FileChange;
import cairn.files.FileEdits;
import cairn.files.SystemErrors;
import cairn.graph.Artifact;
import cairn.graph.ConcreteGraph;
import cairn.graph.ConcreteNode;
import cairn.graph.SpackMark;
import cairn.json.FactPerLine;
import cairn.json.Json;
import cairn.json.JsonDocument;
import cairn.json.StoredFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A solution that can be installed elsewhere, with the same hashes, without solving.
 *
 * @param requests the spec that led to each root, as the user wrote it; empty when not known
 * @param groups the group of each request; empty if none has one
 * @param develop the packages that the environment builds from checkouts, as specs
 */
public record LockFile(
    ConcreteGraph graph, List<String> requests, List<String> groups, List<String> develop) {
  /** The name of an environment's lock. */
  public static final String NAME = "cairn.lock";

  private static final StoredFormat FORMAT = new StoredFormat("cairn-lock", 2);
  private static final int MOST_BYTES = 32 << 20;
  private static final int MOST_VALUES = 2_000_000;

  private static final List<String> KEYS =
      List.of(
          "format",
          "version",
          "requests",
          "groups",
          "develop",
          "roots",
          "heads",
          "nodes",
          "downloads");

  public LockFile {
    requests = List.copyOf(requests);
    groups = List.copyOf(groups);
    develop = List.copyOf(develop);
  }

  public LockFile(ConcreteGraph graph, List<String> requests) {
    this(graph, requests, List.of(), List.of());
  }

  /** The group of a request, by its index; empty outside any. */
  public String groupOf(int request) {
    return request < groups.size() ? groups.get(request) : "";
  }

  private LockFile with(ConcreteGraph other) {
    return new LockFile(other, requests, groups, develop);
  }

  private RelativeCheckouts checkouts(Path file) {
    return new RelativeCheckouts(Stream.concat(requests.stream(), develop.stream()).toList(), file);
  }

  public static LockFile of(ConcreteGraph graph) {
    return new LockFile(graph, List.of());
  }

  /** Reads cairn's or Spack's file; whatever is wrong with it is bad input, with its line. */
  public static LockFile read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(in, file.toString()).at(file);
    } catch (IOException e) {
      throw CairnException.badInput("cannot read " + file + ": " + SystemErrors.reason(e));
    }
  }

  private LockFile at(Path file) {
    return with(checkouts(file).absolute(graph));
  }

  /** The same lock, in which the nodes that have no files pinned take these. */
  public LockFile pinning(Map<ConcreteNode, List<Artifact>> known) {
    return with(graph.pinning(known));
  }

  /** Gives the lock in a file the pins that it lacks, and returns whether it lacked any. */
  public static boolean pin(Path file, Map<ConcreteNode, List<Artifact>> known) {
    return ChangedMeanwhile.retry(
        () -> {
          try {
            byte[] before = Files.readAllBytes(file);
            LockFile old = read(new ByteArrayInputStream(before), file.toString()).at(file);
            LockFile pinned = old.pinning(known);
            return !pinned.equals(old)
                && !FileEdits.commit(
                        List.of(new FileChange(file, before, pinned.bytesFor(file), true)))
                    .isEmpty();
          } catch (IOException e) {
            throw SystemErrors.cannot("read", file, e);
          }
        });
  }

  /** Reads a stream that errors call {@code source}. */
  public static LockFile read(InputStream in, String source) throws IOException {
    byte[] bytes = withinLimits(in.readNBytes(MOST_BYTES + 1), Location.of(source));
    JsonDocument document = JsonDocument.read(bytes, source);
    if (document.tree().has("_meta")) {
      return SpackNodes.lock(document);
    }
    ConcreteGraph graph = new GraphReader(FORMAT.check(document).objectOf(KEYS), true).read();
    return new LockFile(
        graph.pinning(downloads(document.at("downloads").entries(files -> files), graph)),
        document.at("requests").texts(),
        document.at("groups").texts(),
        document.at("develop").texts());
  }

  private static Map<ConcreteNode, List<Artifact>> downloads(
      Map<String, JsonDocument> written, ConcreteGraph graph) {
    Map<String, ConcreteNode> byId = new HashMap<>();
    graph.nodes().forEach(node -> byId.put(graph.id(node), node));
    Map<ConcreteNode, List<Artifact>> downloads = new HashMap<>();
    written.forEach(
        (id, files) -> {
          ConcreteNode node = byId.get(id);
          if (node == null) {
            throw files.error("there is no node '" + id + "'");
          }
          downloads.put(node, StoredDownload.read(files, node));
        });
    return downloads;
  }

  /** Reading and writing share the limits, which keep a parsed lock well within the heap. */
  private static byte[] withinLimits(byte[] bytes, Location location) {
    int values = 0;
    for (int i = 0; bytes.length > MOST_VALUES && i < bytes.length; i++) {
      values += bytes[i] == ',' || bytes[i] == '[' ? 1 : 0;
    }
    if (bytes.length > MOST_BYTES || values > MOST_VALUES) {
      throw CairnException.badInput(
              location,
              "a lock file may have at most "
                  + (MOST_BYTES >> 20)
                  + " MiB and "
                  + MOST_VALUES
                  + " values")
          .withHint("split the environment into several");
    }
    return bytes;
  }

  /** Replaces the file atomically; one that already says the same is not touched. */
  public void write(Path file) {
    FileEdits.commit(List.of(replacing(file)));
  }

  /** The change that puts this lock in the file's place. */
  public FileChange replacing(Path file) {
    FORMAT.refuseNewer(file);
    return FileChange.generate(file, bytesFor(file));
  }

  private byte[] bytesFor(Path file) {
    ConcreteGraph relative = checkouts(file).relative(graph);
    return with(relative)
        .toBytes(!relative.equals(graph) || !groups.isEmpty() || !develop.isEmpty());
  }

  /** The document in UTF-8; equal graphs give equal bytes. */
  public byte[] toBytes() {
    return toBytes(false);
  }

  /** A lock that needs nothing of version 2 stays readable for every release. */
  private byte[] toBytes(boolean hasRelativePaths) {
    int version =
        hasRelativePaths
                || !graph.downloads().isEmpty()
                || graph.nodes().stream().anyMatch(SpackMark::isOn)
            ? FORMAT.version()
            : 1;
    Map<String, List<StoredDownload>> downloads = new LinkedHashMap<>();
    for (ConcreteNode node : graph.nodes()) {
      if (graph.downloads().containsKey(node)) {
        downloads.put(graph.id(node), StoredDownload.of(graph.downloads(node)));
      }
    }
    byte[] bytes =
        FactPerLine.bytes(
            out -> {
              out.key("format").text(FORMAT.format()).key("version").literal(version);
              out.anyTexts("requests", requests);
              out.anyTexts("groups", groups);
              out.anyTexts("develop", develop);
              StoredGraph.of(graph).writeTo(out);
              if (!downloads.isEmpty()) {
                out.keysOf(Json.merge(Map.of("downloads", downloads)));
              }
            });
    return withinLimits(bytes, Location.of("the new lock file"));
  }
}
