package dev.solvi.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagedFileTest {
  @TempDir Path project;

  /** Dies in mid-write, with the file and the staging folder as its arguments. */
  public static void main(String[] arguments) throws IOException {
    System.setProperty(StagedFile.FOLDER, arguments[1]);
    try (var staged = new StagedFile(Path.of(arguments[0]))) {
      Files.writeString(staged.path(), "half of the ne");
      Runtime.getRuntime().halt(9);
    }
  }

  @Test
  void aKilledWriterLeavesTheOldContentAndNothingBesideIt(@TempDir Path staging) throws Exception {
    Path file = Files.writeString(project.resolve("cases.json"), "old");

    Process writer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                StagedFileTest.class.getName(),
                file.toString(),
                staging.toString())
            .start();

    assertThat(writer.waitFor()).isEqualTo(9);
    assertThat(file).hasContent("old");
    assertThat(project.toFile().list()).containsExactly("cases.json");
    assertThat(staging).isDirectoryRecursivelyContaining("glob:**/cases.json");
  }

  @Test
  void anAbandonedFileLeavesNotEvenItsFolder() throws IOException {
    Path path;
    try (var staged = new StagedFile(project.resolve("new/cases.json"))) {
      path = Files.writeString(staged.path(), "new");
    }

    assertThat(project).isEmptyDirectory();
    assertThat(path.getParent()).doesNotExist();
  }

  @Test
  void aNewFileNeverOverwrites() throws IOException {
    Path file = project.resolve("cases.json");
    try (var staged = new StagedFile(file)) {
      Files.writeString(staged.path(), "ours");
      Files.writeString(file, "theirs");

      assertThatThrownBy(staged::create).isInstanceOf(FileAlreadyExistsException.class);
    }
    assertThat(file).hasContent("theirs");
  }

  @Test
  void aLinkAndThePermissionsStay() throws IOException {
    assumeTrue(project.getFileSystem().supportedFileAttributeViews().contains("posix"));
    Path file = Files.writeString(project.resolve("cases.json"), "old and longer");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(project.resolve("link.json"), file);

    TextFiles.replace(link, "new".getBytes(UTF_8));

    assertThat(link).isSymbolicLink().hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void aFileOnAnotherFileSystemIsReplacedToo() throws IOException {
    Path memory = Path.of("/dev/shm");
    assumeTrue(Files.isWritable(memory));
    Path folder = Files.createTempDirectory(memory, "solvi");
    Path file = Files.writeString(folder.resolve("cases.json"), "old");
    try {
      TextFiles.replace(file, "new".getBytes(UTF_8));

      assertThat(file).hasContent("new");
      assertThat(folder.toFile().list()).containsExactly("cases.json");
    } finally {
      Files.delete(file);
      Files.delete(folder);
    }
  }
}
