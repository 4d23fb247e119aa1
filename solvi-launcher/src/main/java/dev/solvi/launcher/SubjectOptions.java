package dev.solvi.launcher;

import dev.solvi.engine.internal.files.ModuleBoundary;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the options that name the code under test. */
record SubjectOptions(Launch launch) {
  /** Each has the name of a kind of subject. */
  private static final List<Option<String>> KINDS =
      List.of(Options.TASK, Options.SYSTEM, Options.METHOD, Options.DMN);

  /** Returns the subject, if any. One on the command line replaces a configured one of any kind. */
  @Nullable SubjectName name() {
    var all = new ArrayList<SubjectName>();
    for (Option<String> option : KINDS) {
      String reference = launch.options().find(option);
      if (reference != null) {
        all.add(new SubjectName(new SubjectName.Kind(option.name()), reference));
      }
    }
    if (all.stream().anyMatch(this::isOnCommandLine)) {
      all.removeIf(subject -> !isOnCommandLine(subject));
    }
    if (all.size() > 1) {
      throw new LaunchException("set only one of %s, %s, %s and %s".formatted(KINDS.toArray()));
    }
    return all.isEmpty() ? null : all.get(0);
  }

  boolean isOnCommandLine(SubjectName subject) {
    return launch.options().isOnCommandLine(Options.named(subject.kind().key()).orElseThrow());
  }

  /**
   * Returns the subjects that this module offers for a file of data: the named one and its cases'.
   */
  SubjectSelection selection() throws IOException {
    return selection(isInAnotherModule() ? null : name());
  }

  SubjectSelection selection(@Nullable SubjectName subject) throws IOException {
    OptionValues options = launch.options();
    return new SubjectSelection(
        subject,
        options.find(Options.INSTANCE),
        options.find(Options.MAPPER),
        options.findIfTaken(Options.NAME),
        new ModuleCaseFiles(launch).files());
  }

  /** Among several modules, a subject belongs to the one that has its class or its file. */
  boolean isInAnotherModule() {
    SubjectName subject = name();
    return subject != null && !launch.reactor().isOnlyModule() && !isCompiledHere(subject);
  }

  boolean isCompiledHere(SubjectName subject) {
    launch.module().compileIfSkipped();
    List<Path> folders = launch.layout().classes();
    return Stream.concat(
            SubjectName.binaryNames(subject.className()).stream()
                .map(name -> name.replace('.', '/') + ".class"),
            Stream.of(subject.reference()).filter(name -> name.matches("[^/][^:*?<>|]*\\.\\w+")))
        .anyMatch(file -> folders.stream().anyMatch(each -> Files.exists(each.resolve(file))));
  }

  /**
   * Returns the result of a module that has no part in a file of data; null if it may have one. A
   * store's decisions name their systems, whereas a log or an export is all for one subject.
   */
  @Nullable GoalResult unconcernedBy(String location) throws IOException {
    if (launch.reactor().isParent()) {
      return GoalResult.nothing("it has no code");
    }
    return isInAnotherModule() && !LocationFormat.isStore(location)
        ? GoalResult.nothing("the subject is in another module")
        : null;
  }

  /** Returns where the user says that the module's own logic ends. */
  static ModuleBoundary boundary(OptionValues options) {
    return new ModuleBoundary(
        options.getOrDefault(Options.WATCH),
        options.getOrDefault(Options.READS),
        options.getOrDefault(Options.WRITES));
  }
}
