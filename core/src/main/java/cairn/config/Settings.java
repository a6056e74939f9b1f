package cairn.config;

import cairn.config.ConcretizerSettings.Reuse;
import cairn.config.ConcretizerSettings.Unify;
import cairn.recipe.PackageOrigin;
import cairn.spec.Spec;
import cairn.yaml.Yaml;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Every key of the {@code config} and {@code concretizer} sections that cairn acts on.
 *
 * <p>To add a key, declare it here and describe it in docs/configuration.md. {@link
 * Configuration#get(Setting)} then gives its value, {@code config get} shows its default, and
 * {@code config check} knows it and tries its reader.
 */
public final class Settings {
  private static final List<Setting<?>> ALL = new ArrayList<>();

  public static final Setting<Path> STORE =
      add("config:install_tree:root", "$cairn/store", Configuration::path);
  public static final Setting<Integer> PADDED_LENGTH =
      plain("config:install_tree:padded_length", "false", InstallTree::paddedLength);
  public static final Setting<List<Projection>> PROJECTIONS =
      plain("config:install_tree:projections", "", Projection::read);
  public static final Setting<Optional<Projection>> PATH_SCHEME =
      optional("config:install_path_scheme", value -> Projection.of(Spec.ANY, value));
  public static final Setting<Optional<Integer>> HASH_LENGTH =
      optional("config:install_hash_length", Yaml::integer);
  public static final Setting<Boolean> LOCKS = plain("config:locks", "true", Yaml::bool);
  public static final Setting<Boolean> ALLOW_SGID = plain("config:allow_sgid", "true", Yaml::bool);
  public static final Setting<List<Path>> TEMPLATE_DIRS =
      add("config:template_dirs", "", Configuration::paths);
  public static final Setting<Optional<Path>> LMOD_ROOT =
      add("config:module_roots:lmod", "", SettingReaders::optionalPath);
  public static final Setting<Optional<Path>> TCL_ROOT =
      add("config:module_roots:tcl", "", SettingReaders::optionalPath);

  public static final Setting<List<Path>> BUILD_STAGE =
      add("config:build_stage", "[$user_cache_path/stage]", SettingReaders::stages);
  public static final Setting<Integer> BUILD_JOBS =
      plain("config:build_jobs", "16", SettingReaders::positive);
  public static final Setting<Boolean> BUILD_SANDBOX =
      plain("config:build_sandbox", "true", Yaml::bool);
  public static final Setting<List<Path>> BUILD_WRITABLE =
      add("config:build_writable", "", Configuration::paths);
  public static final Setting<List<Path>> HOST_PREFIXES =
      add("config:host_prefixes", "", Configuration::paths);
  public static final Setting<List<String>> SPACK = add("config:spack", "", SpackSettings::words);
  public static final Setting<SlurmSettings> SLURM = plain("config:slurm", "", SlurmSettings::read);

  public static final Setting<Path> SOURCE_CACHE =
      add("config:source_cache", "$user_cache_path/sources", Configuration::path);
  public static final Setting<Duration> CONNECT_TIMEOUT =
      plain("config:connect_timeout", "10", SettingReaders::seconds);
  public static final Setting<Optional<Path>> SSL_CERTS =
      add("config:ssl_certs", "$SSL_CERT_FILE", SettingReaders::certificates);
  public static final Setting<Boolean> VERIFY_SSL = plain("config:verify_ssl", "true", Yaml::bool);
  public static final Setting<Boolean> MIRRORS_ONLY =
      add("config:mirrors_only", "false", SettingReaders::mirrorsOnly);
  public static final Setting<Long> UNPACK_LIMIT =
      plain("config:unpack_limit", "64G", SettingReaders::bytes);
  public static final Setting<List<Located<String>>> TRUSTED_KEYS =
      plain("config:trusted_keys", "", SettingReaders::locatedTexts);

  public static final Setting<String> AMD_URL =
      add("config:amd:url", "https://repo.radeon.com/rocm/apt/{release}", Configuration::address);
  public static final Setting<String> AMD_RPM_URL =
      add(
          "config:amd:rpm_url",
          "https://repo.radeon.com/rocm/{suite}/{release}/main",
          Configuration::address);
  public static final Setting<Optional<String>> AMD_SUITE =
      optional("config:amd:suite", SettingReaders::suite);
  public static final Setting<String> AMD_KEY =
      add("config:amd:key", "https://repo.radeon.com/rocm/rocm.gpg.key", Configuration::address);
  // AMD's key since 2016; docs/origins.md says where the fingerprint is recorded.
  public static final Setting<List<String>> AMD_FINGERPRINT =
      plain(
          "config:amd:fingerprint",
          "CA8BB4727A47B4D09B4EE8969386B48A1A693C5C",
          SettingReaders::fingerprints);
  public static final Setting<String> CONDA_CHANNEL =
      add("config:conda:channel", "conda-forge", Configuration::expand);
  public static final Setting<String> CONDA_CLIENT =
      add("config:conda:client", "", SettingReaders::program);
  public static final Setting<String> WHEEL_PYTORCH_URL =
      add(
          "config:wheel:pytorch_url",
          "https://download.pytorch.org/whl/{build}/",
          Configuration::address);
  public static final Setting<String> WHEEL_AMD_URL =
      add(
          "config:wheel:amd_url",
          "https://repo.radeon.com/rocm/manylinux/rocm-rel-{release}/",
          Configuration::address);
  public static final Setting<String> THEROCK_URL =
      add(
          "config:therock:url",
          "",
          (configuration, url) -> url.isPresent() ? configuration.address(url) : "");
  public static final Setting<Optional<String>> THEROCK_LAYOUT =
      optional(
          "config:therock:layout", value -> value.choice("multi-arch", "per-family", "tarball"));

  public static final Setting<Boolean> VENV = plain("config:venv", "true", Yaml::bool);
  public static final Setting<String> UV = add("config:uv", "", SettingReaders::program);

  public static final Setting<Located<Set<PackageOrigin>>> ORIGINS =
      add("config:origins", "", ConcretizerReader::origins);
  public static final Setting<Boolean> DEPRECATED = plain("config:deprecated", "false", Yaml::bool);
  public static final Setting<Reuse> REUSE =
      add("concretizer:reuse", "true", (unused, value) -> ConcretizerReader.reuse(value), "roots");
  public static final Setting<Unify> UNIFY =
      plain("concretizer:unify", "true", ConcretizerReader::unify);
  public static final Setting<ConcretizerSettings.Mixing> COMPILER_MIXING =
      plain("concretizer:compiler_mixing", "true", ConcretizerReader::mixing);
  public static final Setting<Duration> TIMEOUT =
      plain("concretizer:timeout", "300", SettingReaders::seconds);
  public static final Setting<Boolean> GENERIC_TARGETS =
      plain(
          "concretizer:targets:granularity",
          "microarchitectures",
          value -> value.choice("microarchitectures", "generic").equals("generic"));
  public static final Setting<Boolean> HOST_COMPATIBLE =
      plain("concretizer:targets:host_compatible", "true", Yaml::bool);
  public static final Setting<Boolean> ALLOWS_DUPLICATES =
      add("concretizer:duplicates:strategy", "minimal", ConcretizerReader::allowsDuplicates);
  public static final Setting<Map<String, Integer>> MAX_DUPLICATES =
      add(
          "concretizer:duplicates:max_dupes",
          """
    {c: 2, cxx: 2, cmake: 2, gcc: 2, gmake: 2, llvm: 2, py-cython: 2, py-flit-core: 2,
     py-pip: 2, py-setuptools: 2, py-versioneer: 2, py-wheel: 2, python: 2,
     python-venv: 2, xcb-proto: 2}
    """,
          ConcretizerReader::copies);

  private Settings() {}

  /** In the order declared. */
  public static List<Setting<?>> all() {
    return Collections.unmodifiableList(ALL);
  }

  private static <T> Setting<T> add(
      String path, String fallback, BiFunction<Configuration, Yaml, T> reader, String... keys) {
    Setting<T> setting = new Setting<>(path, fallback, reader, List.of(keys));
    ALL.add(setting);
    return setting;
  }

  /** A key whose reader needs nothing but the value. */
  private static <T> Setting<T> plain(String path, String fallback, Function<Yaml, T> reader) {
    return add(path, fallback, (unused, value) -> reader.apply(value));
  }

  private static <T> Setting<Optional<T>> optional(String path, Function<Yaml, T> reader) {
    return plain(path, "", value -> Optional.of(value).filter(Yaml::isPresent).map(reader));
  }
}
