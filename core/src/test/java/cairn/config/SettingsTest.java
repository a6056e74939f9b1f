package cairn.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cairn.diagnostic.CairnException;
import cairn.platform.Architecture;
import cairn.yaml.Yaml;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SettingsTest {
  static Stream<String> paths() {
    return Settings.all().stream().map(Setting::path);
  }

  private static Configuration with(String... assignments) {
    return new Configuration(
        new ConfigSources(
            Map.of("CAIRN_HOME", "/no/such/home"),
            Path.of("/"),
            List.of(),
            List.of(assignments),
            null,
            null),
        () -> new Architecture("linux", "sles15", "zen3"),
        warning -> {});
  }

  @Test
  void everyDefaultIsShownAndOutlastsAnOverrideOfItsSection() {
    Configuration plain = with();
    Configuration hidden = with("config::{}", "concretizer::{}");
    assertThat(hidden.get("config:locks").isPresent()).isFalse();
    for (Setting<?> setting : Settings.all()) {
      assertThat(plain.get(setting.path()).isPresent())
          .as(setting.path())
          .isEqualTo(!setting.fallback().isEmpty());
      assertThat(plain.isSet(setting)).as(setting.path()).isFalse();
      assertThat(hidden.get(setting)).as(setting.path()).isEqualTo(plain.get(setting));
    }
  }

  @Test
  void theSolversDefaultsAreSpacks() {
    ConcretizerSettings defaults = with().solver().concretizer();
    assertThat(defaults.reuse()).isEqualTo(ConcretizerSettings.Reuse.ALL);
    assertThat(defaults.unify()).isEqualTo(ConcretizerSettings.Unify.TOGETHER);
    assertThat(defaults.maxDuplicates()).hasSize(15).containsEntry("cmake", 2);
    assertThat(defaults.compilerMixing().anywhere() && defaults.hostCompatible()).isTrue();
    assertThat(defaults.genericTargets() || defaults.allowDeprecated()).isFalse();
    assertThat(defaults.timeout()).isEqualTo(Duration.ofMinutes(5));
  }

  @Test
  void aSignExtendsADefaultFolderButDoesNotAddToTheDefaultFingerprint() {
    String own = "AB".repeat(20);
    Configuration joined =
        with("config:{source_cache-: /mine, amd: {fingerprint+: [" + own + "]}}");
    assertThat(joined.get(Settings.SOURCE_CACHE))
        .isEqualTo(Path.of("/no/such/home/cache/sources/mine"));
    assertThat(joined.get(Settings.AMD_FINGERPRINT)).containsExactly(own);
  }

  @ParameterizedTest
  @MethodSource("paths")
  void aCheckKnowsTheKeyAndTriesItsReader(String path) {
    // No key takes a list of lists, except that one of compilers allows mixing.
    String bad = path.endsWith("compiler_mixing") ? "sometimes" : "[[wrong]]";
    List<Yaml.Entry> sections = Assignment.parse(path + ":" + bad).document().entries();
    assertThatThrownBy(() -> new ConfigCheck(with(), List.of(), Set.of()).requireValid(sections))
        .isInstanceOf(CairnException.class)
        .hasMessageContaining(" takes ");
  }
}
