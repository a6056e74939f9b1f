package cairn.diagnostic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @Test
  void findsEachLineOfAFileThatHoldsASecret() {
    String file =
        "A_TOKEN=1 SECRET=2\r\npy-asttokens: 2\n\uD83D\uDE00 https://a.org/x\n"
            + "  access_pair:\nurl: s3://me:pw@a.org/x";
    assertThat(Secrets.linesWithSecrets(file))
        .containsExactlyInAnyOrder(
            "A_TOKEN=1 SECRET=2", "  access_pair:", "url: s3://me:pw@a.org/x");
    assertThat(Secrets.linesWithSecrets("a: 1\rA_TOKEN=1\rb: 2")).containsExactly("A_TOKEN=1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "me:HUSH",
        "HUSH",
        "me:HUSH/HUSH",
        "me:/HUSH",
        "me:HUSH?HUSH#HUSH",
        "me:HUSH@HUSH/HUSH",
        "me:HUSH HUSH",
        "me:HUSH@ HUSH",
        "me:HUSH@HUSH HUSH",
        "me:12/HUSH",
        "HUSH/HUSH",
        "a.b:HUSH'\"\\$1(HUSH",
        "me@site.org:HUSH/é",
        "me:HUSH://HUSH",
        ":HUSH/x"
      })
  void aLoginIsHiddenWhateverItHolds(String login) {
    for (String host : List.of("127.0.0.1:9/m", "mirror.example.org/m", "example.org")) {
      String address = "https://" + login + "@" + host;

      assertThat(Secrets.withoutLogins(address)).isEqualTo("https://" + host);
      assertThat(Secrets.hidden("cannot read " + address + " for zlib@1.3\nnext"))
          .isEqualTo("cannot read https://***@" + host + " for zlib@1.3\nnext");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "https://a.org/f?format=zip&t=HUSH&HUSH x|https://a.org/f?format=zip&t=***&*** x",
        "https://a.org/t/HUSH/channel|https://a.org/t/***/channel",
        "env HF_TOKEN=HUSH make|env HF_TOKEN=*** make",
        "--password='HUSH HUSH' x|--password='***' x",
        "{\"access_token\": \"HUSH\\\"HUSH\"}|{\"access_token\": \"***\"}",
        "Authorization: Bearer HUSH|Authorization: Bearer ***"
      })
  void tokensAreHiddenWhereTheyStand(String text, String shown) {
    assertThat(Secrets.hidden(text)).isEqualTo(shown);
    assertThat(Secrets.hidden(shown)).isEqualTo(shown);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://127.0.0.1:80/pkg@1.0.tar.gz: not found for zlib@1.3",
        "http://mirror:8080/pkg@1.0.tar.gz",
        "https://a.org: no answer for zlib@1.3",
        "http://mirror: no answer for zlib@1.3",
        "file:///home/me@site/mirror",
        "https://github.com/a/b.git at v1, for b@1.0",
        "unknown token: {nmae}",
        "access_token_variable: MY_TOKEN"
      })
  void otherTextStays(String text) {
    assertThat(Secrets.hidden(text)).isEqualTo(text);
  }
}
