package cairn.config;

import cairn.yaml.Yaml;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Who may read and change installed files.
 *
 * @param group empty to keep the user's own
 * @param setgid whether folders hand their group on
 */
public record Permissions(Audience read, Audience write, String group, boolean setgid) {
  public static final Permissions DEFAULT =
      new Permissions(Audience.WORLD, Audience.USER, "", Settings.ALLOW_SGID.defaultValue());

  /** Every concretize and install hashes these, and Java is slow to generate the two methods. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Permissions permissions
        && read == permissions.read
        && write == permissions.write
        && group.equals(permissions.group)
        && setgid == permissions.setgid;
  }

  @Override
  public int hashCode() {
    return Objects.hash(read, write, group, setgid);
  }

  /** Each includes those before it. */
  public enum Audience {
    USER(0700),
    GROUP(0770),
    WORLD(0777);

    private final int bits;

    Audience(int bits) {
      this.bits = bits;
    }
  }

  /** The mode of a file, whatever the umask. */
  public int fileMode(boolean executable) {
    return (read.bits & (executable ? 0555 : 0444)) | (write.bits & 0222);
  }

  public int directoryMode() {
    return fileMode(true) | (setgid && read != Audience.USER ? 02000 : 0);
  }

  static Permissions read(Configuration configuration, String packageName) {
    Yaml packages = configuration.get("packages");
    Audience read = audience(setting(packages, packageName, "read"), "world", "group", "user");
    Yaml writers = setting(packages, packageName, "write");
    Audience write = audience(writers, "user", "group", "world");
    if (write.compareTo(read) > 0) {
      throw writers.error(
          "'write' lets more users change " + packageName + " than 'read' lets read it");
    }
    return new Permissions(
        read,
        write,
        setting(packages, packageName, "group").text(""),
        configuration.get(Settings.ALLOW_SGID));
  }

  private static Yaml setting(Yaml packages, String packageName, String key) {
    Yaml own = packages.get(packageName).get("permissions").get(key);
    return own.isPresent() ? own : packages.get(SolverSettings.ALL).get("permissions").get(key);
  }

  private static Audience audience(Yaml value, String... choices) {
    return Audience.valueOf(value.choice(choices).toUpperCase(Locale.ROOT));
  }
}
