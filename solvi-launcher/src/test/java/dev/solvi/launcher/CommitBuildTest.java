package dev.solvi.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class CommitBuildTest extends GitFixture {
  @Test
  void aCommitIsBuiltWithoutAChangeToTheRepository() throws IOException {
    write(".gitattributes", "rate export-ignore\n");
    String commit = commitRate("21");
    git("tag", "-a", "v1", "-m", "v1");
    commitRate("22");
    write(RATE, "23");
    git("add", RATE);
    write(RATE, "24");
    git("config", "core.splitIndex", "true");
    List<String> before = gitsOwnFiles();

    EarlierBuildFiles build = against("git:v1");

    assertThat(rateIn(build)).hasContent("21").startsWith(root.resolve("target/solvi-earlier"));
    assertThat(build.sources().get(0).resolve("rate")).hasContent("21");
    assertThat(build.label()).isEqualTo("v1 (" + commit.substring(0, 7) + ")");
    assertThat(gitsOwnFiles()).isEqualTo(before);
    assertThat(root.resolve(RATE)).hasContent("24");
  }

  @Test
  void theBuildsOwnGitSeesThatCommitAndNotTheUsersRepository() throws IOException {
    write("build.sh", "git rev-parse HEAD > shop/src/main/rate; git tag built\n" + BUILD);
    String commit = commitRate("21");
    commitRate("22");

    assertThat(rateIn(against("git:HEAD~1"))).hasContent(commit);
    assertThat(git("tag")).isEmpty();
  }

  @Test
  void itIsBuiltAgainOnlyForOtherSettingsOrALostLibrary() throws IOException {
    Path jar = temp.resolve("tax.jar");
    String library = "printf 'toy:shop\\tlibrary\\torg:tax\\t1.7\\t%s\\n' >> \"$1\"; touch '%s'";
    write("build.sh", BUILD + library.formatted(jar, jar));
    String commit = commitRate("21");

    assertThat(against("git:HEAD").libraries())
        .containsExactly(new EarlierBuildFiles.Jar("org:tax", "1.7", jar));
    against("git:" + commit);
    assertThat(toy.compiler.runs).hasValue(1);

    Files.delete(jar);
    against("git:HEAD");
    toy.compiler.settings.add("-Pother");
    against("git:HEAD");
    assertThat(toy.compiler.runs).hasValue(3);
  }

  @Test
  void modulesThatAskAtOnceShareOneBuild() {
    List<Path> rates =
        Stream.of(1, 2, 3, 4).parallel().map(each -> toyCommit()).map(GitFixture::rateIn).toList();

    assertThat(rates).allSatisfy(rate -> assertThat(rate).hasContent("20"));
    assertThat(toy.compiler.runs).hasValue(1);
  }

  @Test
  void theCacheDropsWhatHasNotBeenUsedForLongest() throws IOException {
    var cache = new EarlierBuildCache(root.resolve("target"));
    Path entry = root;
    for (int n = 1; n <= 6; n++) {
      entry = cache.get("key" + n, (folder, scratch) -> {});
      Files.setLastModifiedTime(entry, FileTime.fromMillis(n * 1000L));
    }

    assertThat(entry.getParent().toFile().list((folder, name) -> !name.startsWith(".")))
        .containsExactlyInAnyOrder("key3", "key4", "key5", "key6");
  }

  @Test
  void aProjectInASubfolderOfASparseLinkedWorkTreeIsBuilt() throws IOException {
    write("java/build.sh", BUILD);
    write("java/" + RATE, "7");
    write("java/shop/src/main/hidden", "too");
    commitRate("21");
    git("worktree", "add", "--detach", "../linked");
    openAt(root.resolveSibling("linked"));
    git("sparse-checkout", "set", "--no-cone", "/*", "!hidden");
    openAt(root.resolve("java"));

    assertThat(rateIn(against("git:HEAD"))).hasContent("7");
    assertThat(rateIn(lastEarlierBuild()).resolveSibling("hidden")).exists();
    assertThatThrownBy(() -> against("git:HEAD~1")).hasMessageContaining("it has no java/build.sh");
  }

  @Test
  void aShallowCloneHasItsOwnCommitAndIsToldHowToGetOthers() throws IOException {
    commitRate("21");
    cloneWith("--depth=1");

    assertThat(rateIn(against("git:HEAD"))).hasContent("21");
    assertThatThrownBy(() -> against("git:HEAD~1")).hasMessageContaining("fetch-depth: 0");
  }

  @Test
  void aPartialCloneFetchesNothing() throws IOException {
    commitRate("21");
    git("config", "uploadpack.allowFilter", "true");
    cloneWith("--filter=blob:none");

    assertThatThrownBy(() -> against("git:HEAD~1")).hasMessageContaining("clone without --filter");
  }

  @Test
  void aRevisionThatIsNoCommitFailsTheBuild() {
    for (String revision :
        List.of("", "--all", "nowhere", "HEAD..HEAD", "^HEAD", "HEAD:build.sh")) {
      assertThatThrownBy(() -> against("git:" + revision))
          .isInstanceOf(LaunchException.class)
          .hasMessageContaining("has no such commit");
    }
    assertThat(toy.compiler.runs).hasValue(0);
  }

  @Test
  void aFolderWithoutARepositoryIsToldSo() throws IOException {
    ScratchFolder.delete(root.resolve(".git"));
    write(".git", "gitdir: nowhere");

    assertThatThrownBy(() -> against("git:HEAD")).hasMessageContaining("git finds no repository");
  }

  @Test
  void aSubmoduleIsExportedAtItsCommitIfTheCloneHasIt() throws IOException {
    Path outer = root;
    openAt(Files.createDirectories(root.resolve("shop/src/main/rules")));
    git("init", "--template=");
    commitRate("1");
    openAt(outer);
    commitRate("21");
    write("shop/src/main/rules/" + RATE, "2");

    assertThat(rateIn(against("git:HEAD")).resolveSibling("rules/" + RATE)).hasContent("1");

    cloneWith("--no-tags");
    assertThatThrownBy(() -> against("git:HEAD"))
        .hasMessageContaining("lacks shop/src/main/rules (run git submodule update --init");
  }

  @Test
  void aFileInGitLfsIsTakenFromTheCloneAndNeverDownloaded() throws IOException {
    String id = "ab12".repeat(16);
    commitRate("version https://git-lfs.github.com/spec/v1\noid sha256:" + id + "\nsize 2\n");

    assertThatThrownBy(() -> against("git:HEAD"))
        .hasMessageContaining(RATE + " (run git lfs fetch");

    write(".git/lfs/objects/ab/12/" + id, "33");
    openAt(root);
    assertThat(rateIn(against("git:HEAD"))).hasContent("33");
  }

  @Test
  void aFailedBuildShowsItsCauseAndItsLogAndIsNotCached() throws IOException {
    write("build.sh", BUILD + "echo \"$PWD/Shop.java:3 is wrong\"; exit 1");
    commitRate("21");

    for (int module = 0; module < 2; module++) {
      assertThatThrownBy(() -> against("git:HEAD"))
          .hasMessageMatching(
              "(?s).*cannot be built: see target/solvi-earlier/\\S+log\n  Shop.java:3.*");
    }
    assertThat(toy.compiler.runs).hasValue(1);

    openAt(root);
    assertThatThrownBy(() -> against("git:HEAD")).hasMessageContaining("cannot be built");
    assertThat(toy.compiler.runs).hasValue(1);
  }

  @Test
  void aModuleThatIsNewerThanTheCommitGoesOnWithoutIt() throws IOException {
    write("build.sh", ": > \"$1\"");
    commitRate("21");
    assertThatThrownBy(() -> against("git:HEAD")).hasMessageContaining("has no module toy:shop");

    toy.module("till").file("src/main/rate", "");
    assertThat(against("git:HEAD").isEmpty()).isTrue();
    assertThat(toy.console).anyMatch(line -> line.startsWith("WARN Going on without"));
  }

  @Test
  void anInterruptedBuildLeavesNoProcess() throws Exception {
    Path pid = temp.resolve("pid");
    write("build.sh", "sleep 600 & echo $! > '%s'; wait".formatted(pid));
    commitRate("21");
    var diff = new FutureTask<>(() -> against("git:HEAD"));
    var thread = new Thread(diff);
    thread.start();
    ProcessHandle sleep = ForkProcesses.awaitPid(pid);

    thread.interrupt();

    assertThatThrownBy(diff::get).hasCauseInstanceOf(InterruptedIOException.class);
    assertThat(ForkProcesses.endsSoon(sleep)).isTrue();
  }

  private EarlierBuildFiles toyCommit() {
    try {
      var git = GitRepository.around(root);
      var frontEnd = new FrontEnd(shop, shop, toy, toy.compiler, toy, line -> {});
      return new CommitBuild(frontEnd, git, git.commit("HEAD").orElseThrow(), "HEAD").files();
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  /** Solvi's git may use no protocol at all, so this one is started apart from it. */
  private void cloneWith(String flag) throws IOException {
    Path clone = root.resolveSibling("clone");
    var command =
        new ProcessBuilder("git", "clone", "-q", flag, "file://" + root, clone.toString());
    GitRepository.LOCATING_VARIABLES.forEach(command.environment()::remove);
    try (var git = new ChildProcess(command)) {
      assertThat(git.exitCode()).isZero();
    }
    openAt(clone);
  }

  private List<String> gitsOwnFiles() throws IOException {
    try (Stream<Path> files = Files.walk(root.resolve(".git"))) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> file + " " + file.toFile().lastModified())
          .sorted()
          .toList();
    }
  }
}
