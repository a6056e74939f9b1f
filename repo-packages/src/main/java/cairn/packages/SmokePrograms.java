package cairn.packages;

import cairn.recipe.RecipeBuilder;
import java.util.ArrayList;
import java.util.List;

/** Small programs that use a package. One that exits with anything but 0 fails the install. */
public final class SmokePrograms {
  private static final String EXCHANGE =
      """
      #include <mpi.h>
      #include <stdio.h>
      int main(int argc, char **argv) {
        int rank, size, received = -1;
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &size);
        if (size != 2) return 1;
        MPI_Sendrecv(&rank, 1, MPI_INT, 1 - rank, 0, &received, 1, MPI_INT, 1 - rank, 0,
                     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        printf("rank %d received %d\\n", rank, received);
        MPI_Finalize();
        return received != 1 - rank;
      }
      """;

  /** A launcher talks to its ranks over loopback, which the weakest sandboxes leave down. */
  private static final String WITH_LOOPBACK =
      "grep -q 127.0.0.1 /proc/net/fib_trie && exec \"$@\"; echo 'not started: there is no loopback'";

  /**
   * Takes an origin, a pattern and a command. A vendor's tool may need more of the machine than the
   * rest of ROCm does, and its origin has warned of what is missing.
   */
  private static final String ANSWERS =
      """
      origin=$1 pattern=$2; shift 2; out=$("$@" 2>&1); printf '%s\\n' "$out"
      [ "$origin" = source ] ||
        pattern="$pattern|cannot open shared object|env: .*(perl|python3).*No such|locate .* in @INC"
      printf '%s\\n' "$out" | grep -Eqe "$pattern"
      """;

  private SmokePrograms() {}

  /** Runs a tool of ROCm. Many fail without a GPU, so only what it prints counts. */
  public static void answers(RecipeBuilder r, String pattern, String... words) {
    r.checks().command("", answering(pattern, words).toArray(String[]::new));
  }

  /** Links to {@code libraries}, which are globs in the prefix or else flags, and runs. */
  public static void linked(RecipeBuilder r, LibraryUse use, String... libraries) {
    r.checks().program("smoke.c", use.text(), List.of(link(libraries), List.of("./smoke")));
  }

  /** The same for a library of ROCm that needs some which a machine may well lack. */
  public static void linkedIfLoadable(RecipeBuilder r, LibraryUse use, String library) {
    r.checks()
        .program("smoke.c", use.text(), List.of(link(library), answering("it works", "./smoke")));
  }

  /** Runs Python statements, whatever the package's origin. */
  public static void python(RecipeBuilder r, String statements) {
    r.checks().command("", "python3", "-c", statements);
  }

  /** {@code body} is the main function of a C program. */
  public static void inC(RecipeBuilder r, String header, String body, String... flags) {
    compile(r, "cc", "smoke.c", main(header, body), List.of(flags));
  }

  /** The same in C++. */
  public static void inCxx(RecipeBuilder r, String header, String body, String... flags) {
    compile(r, "c++", "smoke.cpp", main(header, body), List.of(flags));
  }

  /** Compiles {@code body} for gfx90a and links it. It is not called, as there may be no GPU. */
  public static void inHip(RecipeBuilder r, String header, String body, String... flags) {
    List<String> all = new ArrayList<>(List.of("-std=c++17", "--offload-arch=gfx90a"));
    all.addAll(List.of(flags));
    String text = main(header, "if (argc > 1) { " + body + " } return 0;");
    compile(r, "${rocm}/bin/hipcc", "smoke.cpp", "#include <hip/hip_runtime.h>\n" + text, all);
  }

  /** Two ranks exchange a message, through the MPI's own compiler and launcher. */
  public static void exchange(RecipeBuilder r, String... launcherOptions) {
    List<String> launch =
        new ArrayList<>(
            List.of("sh", "-c", WITH_LOOPBACK, "sh", "timeout", "300", "${prefix}/bin/mpiexec"));
    launch.addAll(List.of(launcherOptions));
    launch.addAll(List.of("-n", "2", "./smoke"));
    r.checks()
        .program(
            "smoke.c",
            EXCHANGE,
            List.of(List.of("${prefix}/bin/mpicc", "smoke.c", "-o", "smoke"), launch));
  }

  private static List<String> answering(String pattern, String... command) {
    List<String> words =
        new ArrayList<>(List.of("sh", "-c", ANSWERS, "sh", "${variant:origin}", pattern));
    words.addAll(List.of(command));
    return words;
  }

  private static List<String> link(String... libraries) {
    // Before C23, an empty list of parameters takes any arguments.
    List<String> words = new ArrayList<>(List.of("cc", "-std=gnu99", "smoke.c", "-o", "smoke"));
    words.add("-Wl,--no-as-needed,--allow-shlib-undefined");
    for (String library : libraries) {
      words.add(library.startsWith("-") ? library : "${prefix}/" + library);
    }
    return words;
  }

  private static String main(String header, String body) {
    return "#include <" + header + ">\nint main(int argc, char **argv) { " + body + " }\n";
  }

  private static void compile(
      RecipeBuilder r, String compiler, String file, String text, List<String> flags) {
    List<String> words =
        new ArrayList<>(
            List.of(compiler, file, "-o", "smoke", "-I${prefix}/include", "-L${prefix}/lib"));
    words.addAll(flags);
    r.checks().program(file, text, List.of(words, List.of("./smoke")));
  }
}
