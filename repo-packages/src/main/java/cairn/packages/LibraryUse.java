package cairn.packages;

/**
 * A C program that declares what it takes from a library, so that it needs no header, and no GPU.
 * Arguments are C; in them, {@code out} is room for results.
 */
public record LibraryUse(String declaration, String condition) {
  public static LibraryUse returnsZero(String function, String arguments) {
    return new LibraryUse("int " + function + "();", function + "(" + arguments + ") == 0");
  }

  public static LibraryUse returnsNonZero(String function, String arguments) {
    return new LibraryUse("int " + function + "();", function + "(" + arguments + ") != 0");
  }

  public static LibraryUse returnsText(String function, String arguments) {
    return new LibraryUse(
        "const char *" + function + "();", "*" + function + "(" + arguments + ")");
  }

  /** For a library whose every call wants a GPU: the function is bound, and not called. */
  public static LibraryUse binds(String function) {
    return new LibraryUse(
        "void " + function + "(), (*volatile bound)() = " + function + ";", "bound");
  }

  /** A plugin's table of functions starts with its name. */
  public static LibraryUse namesItself(String table) {
    return new LibraryUse("extern const char *" + table + "[];", "*" + table + "[0]");
  }

  String text() {
    return """
        #include <stdio.h>
        %s
        long out[64];
        int main(void) {
          if (!(%s)) return 1;
          puts("it works");
          return 0;
        }
        """
        .formatted(declaration, condition);
  }
}
