package cairn.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileEditsTest {
  @TempDir Path folder;

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static FileChange change(Path file, String before, String after) {
    return FileChange.edit(file, bytes(before), bytes(after));
  }

  @Test
  void linksOfBothKindsAndTheModeStay() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "a long line");
    Files.setAttribute(file, "unix:mode", 0640);
    Path soft = Files.createSymbolicLink(folder.resolve("soft"), Path.of("file"));
    FileEdits.commit(List.of(change(soft, "a long line", "longer than before")));
    Path hard = Files.createLink(folder.resolve("hard"), file);
    FileEdits.commit(List.of(change(soft, "longer than before", "short")));
    assertThat(hard).hasContent("short");
    assertThat(soft).isSymbolicLink();
    assertThat((int) Files.getAttribute(file, "unix:mode") & 07777).isEqualTo(0640);
    assertThat(FileTrees.children(folder)).containsExactly(file, hard, soft);
  }

  @Test
  void aLinkToAFileThatDoesNotExistYetStays() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("later"));
    FileEdits.commit(List.of(FileChange.edit(link, null, bytes("new"))));
    assertThat(folder.resolve("later")).hasContent("new");
  }

  @Test
  void theOwnerAndGroupStay() throws IOException {
    assumeTrue(Files.getAttribute(folder, "unix:uid").equals(0), "only root gives files away");
    Path file = Files.writeString(folder.resolve("file"), "old");
    Files.setAttribute(file, "unix:uid", 1234);
    Files.setAttribute(file, "unix:gid", 4321);
    FileEdits.commit(List.of(change(file, "old", "new")));
    assertThat(file).hasContent("new");
    assertThat(Files.readAttributes(file, "unix:uid,gid"))
        .isEqualTo(Map.of("uid", 1234, "gid", 4321));
  }

  @Test
  void nothingIsWrittenIfOneFileChangedAfterItWasRead() throws IOException {
    Path a = Files.writeString(folder.resolve("a"), "old");
    Path b = Files.writeString(folder.resolve("b"), "theirs");
    assertThatThrownBy(
            () -> FileEdits.commit(List.of(change(a, "old", "new"), change(b, "old", "new"))))
        .isInstanceOf(ChangedMeanwhile.class);
    assertThat(a).hasContent("old");
    assertThat(b).hasContent("theirs");
    assertThat(FileTrees.children(folder)).containsExactly(a, b);
  }

  @ParameterizedTest
  @CsvSource({
    "NEW TEXT, old one!!, old one!!, old one!!",
    "NEW TEXT, NEW TEXT, NEW TEXT, NEW TEXT",
    "NEW TEXT, NEW one!!, old one!!, old one!!",
    "NEW TEXT, NEW TEXT!, old one!!, old one!!",
    "by hand, old one!!, by hand, old one!!"
  })
  void aKilledEditIsUndoneUnlessItWasComplete(String leftA, String leftB, String endA, String endB)
      throws IOException {
    Path a = Files.writeString(folder.toRealPath().resolve("a"), leftA);
    Path b = Files.writeString(folder.toRealPath().resolve("b"), leftB);
    EditNote note = new EditNote(1, List.of(a, b), bytes("old one!!"), bytes("NEW TEXT"));
    for (Path file : note.files()) {
      try (OutputStream out = Files.newOutputStream(EditLock.beside(file))) {
        note.write(out, folder.toRealPath());
      }
    }
    FileEdits.settle(b);
    assertThat(a).hasContent(endA);
    assertThat(b).hasContent(endB);
    assertThat(FileTrees.children(folder.toRealPath())).containsExactly(a, b);
  }
}
