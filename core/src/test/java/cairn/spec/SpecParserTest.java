package cairn.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cairn.diagnostic.CairnException;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecParserTest {
  @Test
  void specsAreEqualOnlyIfEveryPartIs() {
    String[] texts =
        ("a|b|x.a|a@1|a v=1|a w=1|a v=2|a v:=1|a v==1|a cflags=-g|a platform=linux|a os=rhel9"
                + "|a target=zen3|a/abc|a ^b|a ^c|a %b|a ^[virtuals=mpi] b|a ^[deptypes=link] b"
                + "|a ^[when=+v] b")
            .split("\\|");
    for (String one : texts) {
      assertThat(Spec.parse(one)).hasSameHashCodeAs(Spec.parse(one));
      assertThat(texts)
          .filteredOn(other -> Spec.parse(other).equals(Spec.parse(one)))
          .containsExactly(one);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      uccl+rocm ^rocm@6.3.3                   | uccl+rocm ^rocm@6.3.3
      hdf5 @1.2 , 1.4: +mpi -shared           | hdf5@1.2,1.4:+mpi~shared
      hdf5-shared                             | hdf5-shared
      a mpi=True shared=false                 | a+mpi~shared
      a t=y,x u:=z                            | a t=x,y u:=z
      a ++debug ~~shared --pic t==x           | a++debug~~pic~~shared t==x
      a cflags="-O3  -g" ldflags==-s          | a cflags='-O3 -g' ldflags==-s
      a arch=linux-debian12-zen2              | a platform=linux os=debian12 target=zen2
      a target=x86_64:                        | a target=x86_64:
      builtin.a/abc12                         | builtin.a /abc12
      a %clang@17                             | a %llvm@17
      a %[virtuals=c,cxx] gcc                 | a %c,cxx=gcc
      a %%gcc ^mpi=openmpi@5                  | a %%gcc ^mpi=openmpi@5
      a ^[deptypes=link,build when="+x"] b    | a ^[deptypes=build,link when=+x] b
      a@1: t=x                                | a@1: t=x
      @6.4:+rocm                              | @6.4:+rocm
      """)
  void readsSpacksSyntax(String text, String printed) {
    assertThat(Spec.parse(text)).hasToString(printed).isEqualTo(Spec.parse(printed));
  }

  @Test
  void whatFollowsADependencyBelongsToIt() {
    Spec spec = Spec.parse("a %gcc+x ^b %llvm ^c~y");
    assertThat(spec.variants()).isEmpty();
    assertThat(spec.edges())
        .extracting(edge -> edge.kind().sigil() + edge.spec())
        .containsExactly("%gcc+x", "^b %llvm", "^c~y");
  }

  @Test
  void eachBareNameStartsAnotherSpec() {
    assertThat(
            SpecParser.parseArguments(
                List.of("a", "@1.2", "-x", "cflags=-O3 -g", "b+y ^c", "d", "dev_path=/my dir,1")))
        .extracting(Spec::toString)
        .containsExactly("a@1.2~x cflags='-O3 -g'", "b+y ^c", "d dev_path='/my dir,1'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      a@               | 1  | expected a version
      a@1@2            | 3  | takes one '@'
      a@2:1            | 1  | is empty
      a+               | 2  | expected a variant name
      a+x~x            | 3  | given twice
      a t=             | 4  | expected a value
      a t='x           | 4  | never closed
      a ^              | 3  | expected a package name
      a ^[colour=x] b  | 4  | not 'colour'
      a ^[deptypes=x] b| 4  | not a dependency type
      a b              | 2  | a dependency needs '^'
      a $              | 2  | unexpected '$'
      a os=x os=y      | 7  | given twice
      a@git.main       | 1  | which version
      """)
  void aCaretMarksEachMistake(String text, int column, String cause) {
    assertThatThrownBy(() -> Spec.parse(text))
        .isInstanceOf(CairnException.class)
        .hasMessageContaining(cause)
        .hasMessageEndingWith("\n  " + text + "\n  " + " ".repeat(column) + "^");
  }

  @Test
  void anyTextIsRefusedOrPrintsBackToAnEqualSpec() {
    List<String> pieces =
        List.of(
            "a",
            "b-c",
            "n.p",
            " ",
            " ",
            " ",
            "@",
            "1.2",
            "3",
            ":",
            ",",
            "=",
            "+",
            "~",
            "-",
            "^",
            "%",
            "[",
            "]",
            "'",
            "\"",
            "\\",
            "/",
            "*",
            "+x",
            " t=",
            " u:=",
            " cflags=",
            " target=",
            " arch=",
            " namespace=",
            " dev_path=",
            "[when=",
            "[virtuals=",
            "[deptypes=run]",
            "true",
            " ^d",
            " %c=gcc",
            "'v w'");
    Random random = new Random(3);
    int accepted = 0;
    for (int round = 0; round < 60_000; round++) {
      StringBuilder text = new StringBuilder();
      for (int count = 1 + random.nextInt(8); count > 0; count--) {
        text.append(pieces.get(random.nextInt(pieces.size())));
      }
      Optional<Spec> spec = read(text.toString());
      if (spec.isPresent()) {
        accepted++;
        assertThat(read(spec.get().toString()))
            .as("`%s` printed as `%s`", text, spec.get())
            .isEqualTo(spec);
      }
    }
    assertThat(accepted).isGreaterThan(3000);
  }

  private static Optional<Spec> read(String text) {
    try {
      return Optional.of(Spec.parse(text));
    } catch (CairnException refused) {
      return Optional.empty();
    }
  }

  @Test
  void combinesConstraints() {
    assertThat(Spec.parse("a@1:3+x").and(Spec.parse("@2:~y ^b"))).hasToString("a@2:3+x~y ^b");
    assertThat(Spec.parse("a@1").and(Spec.parse("@2")).versions().isEmpty()).isTrue();
    assertThatThrownBy(() -> Spec.parse("a").and(Spec.parse("b")))
        .hasMessageContaining("different packages");
  }
}
