package dev.solvi.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes a commit's files into a folder, as a checkout would. {@code git archive} would leave some
 * out, and {@code git worktree} would write to the repository.
 *
 * <p>The folder becomes a repository of its own that borrows the objects. So a build plugin that
 * asks git sees that commit, and one that installs hooks does not reach the user's repository.
 */
final class CommitExport {
  /** A submodule or a Git LFS file that this clone lacks, and the command that gets it. */
  record Gap(String path, String remedy) {
    boolean isInMainSources() {
      return ("/" + path + "/").contains("/src/main/");
    }

    @Override
    public String toString() {
      return path + " (run " + remedy + ")";
    }
  }

  private static final Pattern ENTRY = Pattern.compile("(?s)\\d+ (\\w+) (\\w+) +(\\S+)\t(.*)");
  private static final Pattern LFS_POINTER =
      Pattern.compile("version \\S+git-lfs\\S+\\s+oid sha256:((\\w\\w)(\\w\\w)\\w{60})\\s");

  /** Git LFS is turned off because it would download. */
  private static final List<String> SETTINGS =
      List.of(
          "core.sparseCheckout=false",
          "core.splitIndex=false",
          "core.longpaths=true",
          "submodule.recurse=false",
          "filter.lfs.process=",
          "filter.lfs.smudge=",
          "filter.lfs.required=false");

  private final List<Gap> gaps = new ArrayList<>();

  private CommitExport() {}

  /** Exports a commit with its submodules, and returns what is missing. */
  static List<Gap> write(GitRepository git, String commit, Path folder) throws IOException {
    var export = new CommitExport();
    export.write(git, commit, folder, "");
    return export.gaps;
  }

  private void write(GitRepository git, String commit, Path folder, String prefix)
      throws IOException {
    checkOut(git, commit, folder);
    for (String line : git.require("ls-tree", "-r", "-l", "-z", commit).split("\0", -1)) {
      Matcher entry = ENTRY.matcher(line);
      if (!entry.matches()) {
        continue;
      }
      String path = entry.group(4);
      if (entry.group(1).equals("commit")) {
        var submodule = new GitRepository(git.top().resolve(path));
        if (Files.exists(submodule.top().resolve(".git"))
            && submodule.commit(entry.group(2)).isPresent()) {
          write(submodule, entry.group(2), folder.resolve(path), prefix + path + "/");
        } else {
          gaps.add(new Gap(prefix + path, "git submodule update --init, and git fetch in it"));
        }
      } else if (entry.group(3).matches("1\\d\\d") && !fillPointer(git, folder.resolve(path))) {
        gaps.add(new Gap(prefix + path, "git lfs fetch origin " + commit));
      }
    }
  }

  private static void checkOut(GitRepository git, String commit, Path folder) throws IOException {
    Path own = folder.resolve(".git");
    var copy = new GitRepository(Files.createDirectories(folder));
    if (commit.length() == 40) {
      copy.require("init", "--template=");
    } else {
      copy.require("init", "--template=", "--object-format=sha256");
    }
    Files.writeString(own.resolve("HEAD"), commit + "\n");
    Files.writeString(
        Files.createDirectories(own.resolve("objects/info")).resolve("alternates"),
        git.shared("objects") + "\n");
    if (git.isShallow()) {
      Files.copy(git.shared("shallow"), own.resolve("shallow"));
    }
    // With the user's repository, for its filters and line endings, but the copy's index and files.
    Map<String, String> places =
        Map.of(
            "GIT_DIR", git.require("rev-parse", "--absolute-git-dir"),
            "GIT_WORK_TREE", folder.toString(),
            "GIT_INDEX_FILE", own.resolve("index").toString());
    var words = new ArrayList<String>();
    Stream.concat(SETTINGS.stream(), Stream.of("core.hooksPath=" + own.resolve("hooks")))
        .forEach(setting -> words.addAll(List.of("-c", setting)));
    words.addAll(List.of("read-tree", "--reset", "-u", commit));
    GitRepository.Reply reply = copy.ask(places, words);
    if (!reply.ok()) {
      throw new LaunchException(
          "git cannot export it (%s). A partial clone may lack its files: clone without --filter"
              .formatted(reply.firstError()));
    }
  }

  /** Puts its content in the place of a Git LFS pointer. False if this clone lacks that. */
  private static boolean fillPointer(GitRepository git, Path file) throws IOException {
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return true;
    }
    Matcher id = LFS_POINTER.matcher(Files.readString(file, ISO_8859_1));
    if (!id.lookingAt()) {
      return true;
    }
    Path content =
        git.shared(String.join("/", "lfs/objects", id.group(2), id.group(3), id.group(1)));
    if (!Files.exists(content)) {
      return false;
    }
    Files.copy(content, file, REPLACE_EXISTING);
    return true;
  }
}
