package cairn.packages.rocm;

import cairn.packages.SmokePrograms;
import cairn.recipe.BuildSystem;
import cairn.recipe.Instruction.Argument.Phase;
import cairn.recipe.RecipeBuilder;

/** The recipe of {@code rocm-gdb}. */
public final class RocmGdb extends RocmComponent {
  public RocmGdb() {
    super("rocm-gdb");
  }

  @Override
  protected void component(RecipeBuilder r) {
    r.description("GDB for programs that run on AMD GPUs");
    r.homepage("https://github.com/ROCm/ROCgdb");
    r.tags("rocm-tool");
    r.license("GPL-3.0-or-later");
    hostCode(r);
    uses(r, "rocm-dbgapi");
    links(r, "expat", "gmp", "mpfr", "ncurses", "zlib-api");
    buildsWith(r, "bison", "flex", "pkgconfig");
    debs(r, "rocm-gdb");
    loadsFromHost(r, HostLibrary.PYTHON, HostLibrary.TINFO, HostLibrary.Z, HostLibrary.ZSTD);
    proveFile(r, "bin/rocgdb*");
    source(r).checks().command("= 42", "${prefix}/bin/rocgdb", "-batch", "-ex", "print 6 * 7");
    // Some of AMD's releases have a program for each Python.
    SmokePrograms.answers(
        r.when("origin=amd"),
        "GNU gdb",
        "sh",
        "-c",
        "for p in \"$0\"/bin/rocgdb*; do \"$p\" --version; done",
        "${prefix}");
  }

  @Override
  protected void fromSource(RecipeBuilder r, String directory) {
    r.steps()
        .build(BuildSystem.AUTOTOOLS, directory)
        .args(
            "--program-prefix=roc",
            "--enable-64-bit-bfd",
            "--enable-targets=x86_64-linux-gnu,amdgcn-amd-amdhsa")
        .args(
            "--disable-ld",
            "--disable-gas",
            "--disable-gdbserver",
            "--disable-sim",
            "--disable-gprofng")
        .args(
            "--with-amd-dbgapi",
            "--with-expat",
            "--with-system-zlib",
            "--without-guile",
            "--without-python")
        .args("--with-gmp=${prefix:gmp}", "--with-mpfr=${prefix:mpfr}")
        .args(Phase.COMPILE, "MAKEINFO=true")
        .args(Phase.INSTALL, "MAKEINFO=true");
  }
}
