package cairn.graph;

import cairn.spec.DepType;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Names a node by its content: 160 bits of SHA-256, in base 32. Stores, lock files and caches rely
 * on it, so what goes in, and in which order, must never change.
 */
public final class NodeHash {
  private static final int USUAL_LINE = 48;
  private static final int LETTERS = 32;
  private static final int LETTER_BITS = 5;
  private static final String ALPHABET = "abcdefghijklmnopqrstuvwxyz234567";

  private final StringBuilder text;

  private NodeHash(int lines) {
    text = new StringBuilder(lines * USUAL_LINE);
  }

  /** The hash that the node's attributes, recipe digest and dependencies give. */
  public static String of(ConcreteNode node) {
    return of(node, node.recipeDigest());
  }

  static String of(ConcreteNode node, String recipeDigest) {
    NodeHash hash = new NodeHash(1 + node.variants().size() + 2 * node.edges().size());
    hash.word("node").word(node.name()).word(node.version().toString());
    hash.word(node.architecture().toString()).endLine(List.of(recipeDigest));
    node.variants()
        .forEach((name, value) -> hash.word("variant").word(name).endLine(value.values()));
    node.flags().forEach((name, values) -> hash.word("flags").word(name).endLine(values));
    for (Edge edge : node.edges()) {
      hash.word("edge").word(edge.node().hash()).endLine(DepType.labels(edge.types()));
      hash.word("virtuals").word(edge.node().name()).endLine(edge.virtuals());
    }
    External external = node.external();
    if (external != null) {
      hash.word("external").word(external.prefix()).endLine(external.modules());
      external.attributes().forEach((key, value) -> hash.endLine(List.of("attribute", key, value)));
    }
    return hash.finish();
  }

  /** Hashes lines of words. */
  public static String digest(List<List<String>> lines) {
    NodeHash hash = new NodeHash(lines.size());
    for (List<String> words : lines) {
      hash.endLine(words);
    }
    return hash.finish();
  }

  /** Each word carries its length, so no two inputs read alike. */
  private NodeHash word(String word) {
    text.append(word.length()).append(':').append(word);
    return this;
  }

  private void endLine(List<String> lastWords) {
    for (int i = 0; i < lastWords.size(); i++) {
      word(lastWords.get(i));
    }
    text.append('\n');
  }

  private String finish() {
    return base32(DigestUtils.sha256(text.toString()));
  }

  /** The library's encoder takes a buffer of 8 KiB for each hash. */
  private static String base32(byte[] bytes) {
    char[] letters = new char[LETTERS];
    for (int i = 0; i < LETTERS; i++) {
      int bit = i * LETTER_BITS;
      int pair =
          bytes[bit / Byte.SIZE] << Byte.SIZE | Byte.toUnsignedInt(bytes[bit / Byte.SIZE + 1]);
      letters[i] =
          ALPHABET.charAt(
              (pair >> (Short.SIZE - LETTER_BITS - bit % Byte.SIZE)) & (ALPHABET.length() - 1));
    }
    return new String(letters);
  }
}
