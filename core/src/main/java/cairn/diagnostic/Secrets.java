package cairn.diagnostic;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises passwords and tokens in text: the login, query and conda token of an address, and the
 * value of a setting or variable that is named like a secret. All output passes through here.
 */
public final class Secrets {
  public static final String MASK = "***";

  /** These bits of a letter are the same in both cases. */
  private static final int LETTER_BITS = 5;

  /** A text with none of these, in any case, has no secret. */
  private static final List<String> SIGNS =
      List.of("://", "token", "secret", "passw", "_key", "apikey", "authorization", "access_pair:");

  private static final int START_LENGTH = 3;

  /** Which three characters start a sign, by their {@link #shifted} bits. */
  private static final boolean[] STARTS_SIGN = new boolean[1 << (START_LENGTH * LETTER_BITS)];

  static {
    for (String sign : SIGNS) {
      STARTS_SIGN[shifted(shifted(shifted(0, sign.charAt(0)), sign.charAt(1)), sign.charAt(2))] =
          true;
    }
  }

  private Secrets() {}

  /** Compiled on first use, since most runs print nothing that needs them. */
  private static final class Patterns {
    static final Pattern HOST =
        Pattern.compile("(localhost|[\\w-]*\\.[\\w.-]*|\\[[\\p{XDigit}:.]+])(:\\d+)?");
    static final Pattern SERVER = Pattern.compile("@(\\[|[\\w-]+(/|:\\d|\\.\\w))");
    static final Pattern PORT = Pattern.compile("[\\w-]+:\\d+");
    static final Pattern QUERY = Pattern.compile("://[^?\\s\"]*+\\?([^\\s\"'\\\\]*)");
    static final Pattern HARMLESS =
        Pattern.compile(
            "(a|download|file|format|full_index|h|id|p|path|raw|ref|rev|sf|sha|tag|version)=.*|");
    static final Pattern CONDA_TOKEN = Pattern.compile("(https?://[^/\\s]++/t/)[^/\\s\"']+");
    static final String NAME = "(?:token|secret|password|passwd|api_?key|(?:secret|access)_key)";
    static final Pattern SETTING =
        Pattern.compile(
            "(?i)("
                + NAME
                + "=|_"
                + NAME
                + "[\"']?: ?|\\b(?:password|secret): ?|authorization: \\w+ )"
                + "(?:(\")(?:[^\"\\\\\\n]|\\\\.)++|(')[^'\\n]++|[^\\s\"'\\\\&][^\\s\"\\\\&]*+)");
    static final Pattern KEY = Pattern.compile("(?i)(.*[_-])?" + NAME + "|access_pair");
  }

  /** The text with a mask in place of each secret. */
  public static String hidden(String text) {
    if (nextSign(text, 0) < 0) {
      return text;
    }
    String shown = replaceLogins(text, MASK + "@");
    shown = Patterns.QUERY.matcher(shown).replaceAll(Secrets::hiddenQuery);
    shown = Patterns.CONDA_TOKEN.matcher(shown).replaceAll("$1" + MASK);
    return Patterns.SETTING.matcher(shown).replaceAll("$1$2$3" + MASK);
  }

  public static boolean areIn(String text) {
    return !hidden(text).equals(text);
  }

  /** The lines of a file that hold a secret, or the key above one. */
  public static Set<String> linesWithSecrets(String text) {
    Set<String> lines = new HashSet<>();
    for (int end = 0, sign; (sign = nextSign(text, end)) >= 0; ) {
      end = indexOfAny(text, sign, "\r\n");
      int start = sign;
      while (start > 0 && "\r\n".indexOf(text.charAt(start - 1)) < 0) {
        start--;
      }
      String line = text.substring(start, end);
      if (areIn(line) || line.contains("access_pair:")) {
        lines.add(line);
      }
    }
    return lines;
  }

  /** Whether a variable's name or its value shows that it holds a secret. */
  public static boolean areInVariable(String name, String value) {
    return areIn(name + "=" + value) || areIn(value);
  }

  /** Whether all that stands under this key of a file is secret. */
  public static boolean isKey(String key) {
    return Patterns.KEY.matcher(key).matches();
  }

  /** The text with no login left in its addresses. */
  public static String withoutLogins(String text) {
    return replaceLogins(text, "");
  }

  /** The place of the next sign, or -1. It takes one pass, since a lock has megabytes. */
  private static int nextSign(String text, int from) {
    int start = 0;
    for (int next = from, length = text.length(); next < length; next++) {
      start = shifted(start, text.charAt(next));
      for (int i = 0; STARTS_SIGN[start] && i < SIGNS.size(); i++) {
        int at = next + 1 - START_LENGTH;
        if (text.regionMatches(true, at, SIGNS.get(i), 0, SIGNS.get(i).length())) {
          return at;
        }
      }
    }
    return -1;
  }

  private static int shifted(int start, char next) {
    return ((start << LETTER_BITS) | (next & ((1 << LETTER_BITS) - 1))) & (STARTS_SIGN.length - 1);
  }

  private static String hiddenQuery(MatchResult address) {
    StringJoiner shown =
        new StringJoiner("&", address.group().substring(0, address.start(1) - address.start()), "");
    for (String parameter : address.group(1).split("&", -1)) {
      boolean harmless = Patterns.HARMLESS.matcher(parameter).matches();
      shown.add(harmless ? parameter : parameter.substring(0, parameter.indexOf('=') + 1) + MASK);
    }
    return Matcher.quoteReplacement(shown.toString());
  }

  private static String replaceLogins(String text, String replacement) {
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (int at = text.indexOf("://");
        at >= 0;
        at = text.indexOf("://", Math.max(copied, at + 1))) {
      int end = loginEnd(text, at + 3);
      if (end >= 0) {
        out.append(text, copied, at + 3).append(replacement);
        copied = end + 1;
      }
    }
    return out.append(text, copied, text.length()).toString();
  }

  /**
   * The place of the {@code @} that ends a login which starts at {@code start}, or -1. People paste
   * passwords unescaped, so a slash, a blank or another {@code @} does not end one.
   */
  public static int loginEnd(String text, int start) {
    String first = text.substring(start, indexOfAny(text, start, "/?# \t\n"));
    int lineEnd = indexOfAny(text, start, "\n");
    String line = text.substring(start, lineEnd);
    int at = line.indexOf('@');
    String host = first.replaceFirst("[:,;)'\"]+$", "");
    if (at < 0
        || (!first.contains("@") && (host.isEmpty() || Patterns.HOST.matcher(host).matches()))) {
      return -1;
    }
    boolean namesUser =
        first.contains("@") || (host.contains(":") && !Patterns.PORT.matcher(host).matches());
    // A text that is one address ends with it; in a sentence, it ends at the blank after its host.
    boolean alone = start < 16 && text.substring(0, start).matches("[\\w+.-]+://");
    Matcher server = Patterns.SERVER.matcher(line);
    int from = !namesUser ? 0 : server.find() ? server.start() : at;
    int end = alone && namesUser ? line.length() : indexOfAny(line, from, " \t");
    int last = line.lastIndexOf('@', end - 1);
    if (last < 0) {
      return -1;
    }
    // After "name/" or "name:123/", which could be a host, only another host shows a login.
    String next = line.substring(last + 1, indexOfAny(line, last, "/ \t\"'"));
    boolean isHost =
        Patterns.HOST.matcher(next).matches() && line.startsWith("/", last + 1 + next.length());
    return namesUser || isHost || next.matches("[\\w.-]+:\\d+|([\\w-]+\\.)+[a-z]{3,}")
        ? start + last
        : -1;
  }

  private static int indexOfAny(String text, int from, String characters) {
    int at = from;
    while (at < text.length() && characters.indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return at;
  }
}
