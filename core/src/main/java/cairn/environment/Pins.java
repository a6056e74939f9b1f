package cairn.environment;

import cairn.version.Version;
import cairn.version.VersionSet;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the versions that stand in an upgrade's way, and leaves the rest of a spec's text. */
public final class Pins {
  /** One package of a spec, up to its version: sigil, virtuals, name, variants, version. */
  private static final Pattern VERSIONED =
      Pattern.compile(
          "((?:^|[%^])\\s*(?:\\[[^]]*]\\s*|(?<=[%^])[\\w,-]+=)?)(?:\\w+\\.)?(\\w[\\w-]*+(?![=:]))?[^%^@]*@([\\w.:,=-]+)");

  /** Where a package is, and where it goes. */
  record Move(List<Version> locked, VersionSet wanted) {}

  private final Map<String, Move> moves;

  Pins(Map<String, Move> moves) {
    this.moves = moves;
  }

  public String rewrite(String spec) {
    return rewrite(spec, "");
  }

  /** A requirement's choices, which may leave their subject unnamed. One way out is enough. */
  List<String> rewrite(List<String> choices, String subject) {
    boolean open =
        choices.size() > 1
            && choices.stream()
                .flatMap(choice -> VERSIONED.matcher(choice).results())
                .anyMatch(match -> admitsMove(match, subject));
    return open ? choices : choices.stream().map(choice -> rewrite(choice, subject)).toList();
  }

  private boolean admitsMove(MatchResult match, String subject) {
    Move move = moves.get(name(match, subject));
    return move != null && VersionSet.parse(match.group(3)).intersects(move.wanted());
  }

  private String rewrite(String spec, String subject) {
    return VERSIONED
        .matcher(spec)
        .replaceAll(
            match -> {
              Move move = moves.get(name(match, subject));
              if (move == null
                  || admitsMove(match, subject)
                  || move.locked().stream().noneMatch(VersionSet.parse(match.group(3))::contains)) {
                return Matcher.quoteReplacement(match.group());
              }
              return Matcher.quoteReplacement(
                  spec.substring(match.start(), match.start(3)) + move.wanted());
            });
  }

  private static String name(MatchResult match, String subject) {
    return match.group(2) != null ? match.group(2) : subject;
  }
}
