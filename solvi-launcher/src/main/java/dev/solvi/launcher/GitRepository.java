package dev.solvi.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Asks git about a repository, which it neither changes nor fetches for.
 *
 * @param top the real path of its work tree
 */
record GitRepository(Path top) {
  /** What a git hook that starts the build would hand down, and what names another repository. */
  static final List<String> LOCATING_VARIABLES =
      List.of("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX");

  /** A partial clone would otherwise fetch what it lacks, and a status would rewrite the index. */
  private static final Map<String, String> READ_ONLY =
      Map.of(
          "GIT_NO_LAZY_FETCH", "1",
          "GIT_ALLOW_PROTOCOL", "none",
          "GIT_TERMINAL_PROMPT", "0",
          "GIT_OPTIONAL_LOCKS", "0");

  /** How a command ended. */
  record Reply(boolean ok, String text, String errors) {
    String firstError() {
      return errors.lines().findFirst().orElse("it gave no reason");
    }
  }

  /**
   * Returns the repository that a folder is in.
   *
   * @throws LaunchException if there is none, or no git
   */
  static GitRepository around(Path folder) throws IOException {
    Reply top = new GitRepository(folder).ask("rev-parse", "--show-toplevel");
    if (!top.ok()) {
      throw new LaunchException("git finds no repository at " + folder + ": " + top.firstError());
    }
    return new GitRepository(Path.of(top.text()).toRealPath());
  }

  /** Returns the full id of the commit that a revision names. */
  Optional<String> commit(String revision) throws IOException {
    if (!revision.matches("[^-\\p{Cntrl}]\\P{Cntrl}*")) {
      return Optional.empty();
    }
    Reply id = ask("rev-parse", "--verify", "--quiet", revision + "^{commit}");
    return Optional.of(id.text()).filter(text -> id.ok() && text.matches("[0-9a-f]{40,64}"));
  }

  boolean isShallow() throws IOException {
    return ask("rev-parse", "--is-shallow-repository").text().equals("true");
  }

  /** Whether HEAD, a tag, or a branch here or of origin leads to it, unlike to a fork's commit. */
  boolean hasInItsHistory(String commit) throws IOException {
    return ask("merge-base", "--is-ancestor", commit, "HEAD").ok()
        || !require(
                "for-each-ref",
                "--count=1",
                "--contains=" + commit,
                "refs/heads",
                "refs/tags",
                "refs/remotes/origin")
            .isEmpty();
  }

  /**
   * Returns the commit that a module's code is, unless something is edited. Of the files that git
   * does not track only sources count, since a job leaves its stores and downloads beside them.
   */
  static Optional<String> cleanCommitOf(Path module) throws IOException {
    var git = new GitRepository(module);
    try {
      boolean clean =
          !git.require("ls-files").isEmpty()
              && git.require("status", "--porcelain", "--untracked-files=no").isEmpty()
              && git.require("ls-files", "--others", "--exclude-standard", ":(top,glob)**/src/**")
                  .isEmpty();
      return clean ? git.commit("HEAD") : Optional.empty();
    } catch (LaunchException noRepository) {
      return Optional.empty();
    }
  }

  /** Returns a file or folder of git's own, which a linked work tree shares with the main one. */
  Path shared(String name) throws IOException {
    return top.resolve(require("rev-parse", "--git-common-dir")).resolve(name).normalize();
  }

  String require(String... arguments) throws IOException {
    Reply reply = ask(arguments);
    if (!reply.ok()) {
      throw new LaunchException("git " + arguments[0] + " failed: " + reply.firstError());
    }
    return reply.text();
  }

  Reply ask(String... arguments) throws IOException {
    return ask(Map.of(), List.of(arguments));
  }

  Reply ask(Map<String, String> variables, List<String> arguments) throws IOException {
    var words = new ArrayList<>(List.of("git", "-c", "core.fsmonitor="));
    words.addAll(arguments);
    var command = new ProcessBuilder(words).directory(top.toFile());
    LOCATING_VARIABLES.forEach(command.environment()::remove);
    command.environment().putAll(READ_ONLY);
    command.environment().putAll(variables);
    try (ChildProcess git = start(command)) {
      var errors = new FutureTask<>(git.process().getErrorStream()::readAllBytes);
      new Thread(errors, "solvi-git").start();
      String text = new String(git.process().getInputStream().readAllBytes(), UTF_8);
      return new Reply(git.exitCode() == 0, text.stripTrailing(), new String(errors.get(), UTF_8));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the build was interrupted");
    } catch (ExecutionException e) {
      throw new IOException(e);
    }
  }

  private static ChildProcess start(ProcessBuilder command) throws InterruptedIOException {
    try {
      return new ChildProcess(command);
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      throw new LaunchException("git cannot be started; install it, or put it on the PATH", e);
    }
  }
}
