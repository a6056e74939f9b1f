package cairn.platform;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** CPU names as Spack spells them, and which runs the code of which. */
public final class CpuTargets {
  /** Each entry is a name, the first GCC version that can target it, then its parents. */
  private static final String TABLE =
      """
      x86_64 4
      x86_64_v2 4.6 x86_64
      x86_64_v3 4.8 x86_64_v2
      x86_64_v4 6 x86_64_v3
      nocona 4 x86_64
      core2 4.3 nocona
      nehalem 4.6 core2 x86_64_v2
      westmere 4.9 nehalem
      sandybridge 4.6 westmere
      ivybridge 4.6 sandybridge
      haswell 4.8 ivybridge x86_64_v3
      broadwell 4.9 haswell
      skylake 6 broadwell
      mic_knl 5 broadwell
      skylake_avx512 6 skylake x86_64_v4
      cannonlake 8 skylake
      cascadelake 9 skylake_avx512
      icelake 8 cascadelake cannonlake
      sapphirerapids 11 icelake
      k10 4.3 x86_64
      bulldozer 4.7 x86_64_v2
      piledriver 4.7 bulldozer
      steamroller 4.8 piledriver
      excavator 4.9 steamroller x86_64_v3
      zen 6 x86_64_v3
      zen2 9 zen
      zen3 10.3 zen2
      zen4 12 zen3 x86_64_v4
      zen5 14 zen4
      aarch64 4
      armv8.1a 5 aarch64
      armv8.2a 6 armv8.1a
      armv8.3a 6 armv8.2a
      armv8.4a 8 armv8.3a
      armv8.5a 9 armv8.4a
      armv9.0a 12 armv8.5a
      thunderx2 4 armv8.1a
      a64fx 4 armv8.2a
      cortex_a72 4 aarch64
      neoverse_n1 4 cortex_a72 armv8.2a
      neoverse_v1 4 neoverse_n1 armv8.4a
      neoverse_v2 4 neoverse_n1 armv9.0a
      neoverse_n2 4 neoverse_n1 armv9.0a
      m1 8 armv8.4a
      m2 8 m1 armv8.5a
      ppc64le 4
      power8le 4 ppc64le
      power9le 6 power8le
      power10le 11 power9le
      ppc64 4
      power7 4 ppc64
      power8 4 power7
      power9 6 power8
      power10 11 power9
      riscv64 7
      x86 4
      i686 4 x86
      arm 4
      ppc 4
      ppcle 4
      sparc 4
      sparc64 4
      """;

  private record Cpu(String firstGcc, List<String> lineage) {}

  private static final Map<String, Cpu> CPUS = load();

  private CpuTargets() {}

  private static Map<String, Cpu> load() {
    Map<String, Cpu> cpus = new LinkedHashMap<>();
    for (String line : TABLE.split("\n")) {
      List<String> words = List.of(line.split(" "));
      Set<String> lineage = new LinkedHashSet<>(List.of(words.get(0)));
      for (String parent : words.subList(2, words.size())) {
        for (String ancestor : Objects.requireNonNull(cpus.get(parent)).lineage()) {
          // An ancestor of both parents belongs after both.
          lineage.remove(ancestor);
          lineage.add(ancestor);
        }
      }
      cpus.put(words.get(0), new Cpu(words.get(1), List.copyOf(lineage)));
    }
    return Collections.unmodifiableMap(cpus);
  }

  public static Set<String> names() {
    return CPUS.keySet();
  }

  /** The target, then everything it descends from, ending with its family. */
  public static List<String> lineage(String target) {
    Cpu cpu = CPUS.get(target);
    return cpu == null ? List.of(target) : cpu.lineage();
  }

  public static String family(String target) {
    List<String> lineage = lineage(target);
    return lineage.get(lineage.size() - 1);
  }

  /** Whether a {@code cpu} runs code built for {@code target}. */
  public static boolean runs(String cpu, String target) {
    return lineage(cpu).contains(target);
  }

  /** Whether the name is a level of an instruction set, and no vendor's design. */
  public static boolean isGeneric(String target) {
    return target.startsWith("x86_64")
        || target.startsWith("armv")
        || family(target).equals(target);
  }

  /** The first version of GCC that generates code for the target. */
  public static String firstGcc(String target) {
    Cpu cpu = CPUS.get(target);
    return cpu == null ? "0" : cpu.firstGcc();
  }

  /**
   * Whether a target lies in a constraint such as {@code zen2}, {@code x86_64:} or {@code :a,b}.
   */
  public static boolean satisfies(String target, String constraint) {
    if (constraint.indexOf(',') < 0 && constraint.indexOf(':') < 0) {
      return constraint.equals(target);
    }
    for (String item : constraint.split(",")) {
      int colon = item.indexOf(':');
      boolean within =
          colon < 0
              ? item.equals(target)
              : (colon == 0 || runs(target, item.substring(0, colon)))
                  && (colon == item.length() - 1 || runs(item.substring(colon + 1), target));
      if (within) {
        return true;
      }
    }
    return false;
  }
}
