package dev.solvi.engine.internal.diff.reads;

import static java.util.stream.Collectors.toSet;

import dev.solvi.engine.internal.diff.reads.FileRead.Kind;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.live.ReadHooks;
import dev.solvi.engine.internal.live.ReadListener;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Notes the variables and files that the project and its libraries ask for. Thread-safe. */
public final class ReadRecorder implements ReadListener, AutoCloseable {
  /** Code may compute a name for each decision. Beyond so many, wider notes stand for them. */
  private static final int MOST_NAMES = 20_000;

  private record Question(Path path, Kind kind) {}

  /** With the file's size and time, by which it is known whether the code has changed it since. */
  private record Answer(FileRead read, long size, long modified) {}

  private final ModuleLayout layout;
  private final Path realBase;
  private final Path springsFolder = Path.of("config").toAbsolutePath();
  private final BuildFiles files;
  private final List<String> builtJars;
  private final Set<String> asked = ConcurrentHashMap.newKeySet();
  private final Set<String> own = ConcurrentHashMap.newKeySet();
  private final Set<String> ofTheMachine = ConcurrentHashMap.newKeySet();
  private final Set<String> settings = ConcurrentHashMap.newKeySet();
  private final Map<Question, Answer> answers = new ConcurrentHashMap<>();

  /** With the folders that they lie in. */
  private final Set<Path> written = ConcurrentHashMap.newKeySet();

  private volatile boolean listedBySpring;
  private volatile boolean all;

  private ReadRecorder(GoalContext context, Request.Diff diff) {
    this.layout = context.layout();
    this.realBase = BuildFiles.real(layout.base());
    this.files = new BuildFiles(context, diff);
    this.builtJars =
        diff.logic().libraries().stream()
            .filter(library -> !library.released())
            .map(library -> "/" + library.file().getFileName())
            .toList();
  }

  /** Starts to take notes, which must be before any of the project's code runs. */
  public static ReadRecorder start(GoalContext context, Request.Diff diff) {
    var recorder = new ReadRecorder(context, diff);
    recorder.file(context.layout().base()); // a hook must not be the first to need these classes
    if (!ReadHooks.add(recorder)) {
      throw new GoalException(
          "a diff that is split must see which variables and files the code reads, and this JVM"
              + " does not let solvi's agent do so; use another, or run the diff in one piece");
    }
    return recorder;
  }

  @Override
  public void variable(String name) {
    if (asked.contains(name) && (!ofTheMachine.contains(name) || own.contains(name))) {
      return;
    }
    Asker asker = Asker.ofAVariable(this::isTheProjects);
    if (asker == Asker.BYSTANDER) {
      return;
    } else if (asked.size() >= MOST_NAMES && System.getenv(name) == null) {
      all = true;
      return;
    }
    if (VariableReads.describesTheMachine(name)) {
      ofTheMachine.add(name);
      if (asker == Asker.PROJECT) {
        own.add(name);
      }
    }
    asked.add(name);
  }

  @Override
  public void allVariables() {
    Asker asker = Asker.ofAVariable(this::isTheProjects);
    if (asker == Asker.SPRING) {
      listedBySpring = true;
    } else if (asker != Asker.BYSTANDER) {
      all = true;
    }
  }

  @Override
  public void setting(String name) {
    if (settings.size() < MOST_NAMES) {
      settings.add(name);
    } else {
      all = true;
    }
  }

  private boolean isTheProjects(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    String location = source == null ? "" : String.valueOf(source.getLocation());
    return location.endsWith("/") || builtJars.stream().anyMatch(location::endsWith);
  }

  @Override
  public void file(Path path) {
    note(path, Kind.CONTENT);
  }

  @Override
  public void listing(Path folder) {
    note(folder, Kind.LISTING);
  }

  private void note(Path given, Kind kind) {
    Path path = given.toAbsolutePath().normalize();
    var question = new Question(path, kind);
    if (answers.containsKey(question)
        || (kind == Kind.CONTENT && written.contains(path))
        || !files.counts(path)) {
      return;
    }
    Asker asker = Asker.ofAFile(this::isTheProjects);
    if (asker == Asker.BYSTANDER || !Objects.equals(path.getRoot(), realBase.getRoot())) {
      return;
    }
    if (asker == Asker.SPRING && isSearchedForSettings(path)) {
      question = new Question(springsFolder, Kind.SETTINGS);
    } else if (answers.size() >= MOST_NAMES && !Files.exists(path)) {
      question = new Question(nearestFolder(path), Kind.LISTING);
    }
    if (!answers.containsKey(question)) {
      answers.putIfAbsent(question, answer(question, !given.isAbsolute()));
    }
  }

  /** Spring Boot looks into {@code config} and at all that is in it, whatever that is for. */
  private boolean isSearchedForSettings(Path path) {
    return path.equals(springsFolder)
        || (springsFolder.equals(path.getParent())
            && (Files.isDirectory(path) || Asker.isListingFolders()));
  }

  static Path nearestFolder(Path path) {
    Path above = path.getParent();
    return above == null || Files.isDirectory(path) ? path : nearestFolder(above);
  }

  private Answer answer(Question question, boolean relative) {
    Path path = question.path;
    Path base = relative || path.startsWith(realBase) ? realBase : layout.base();
    String name = base.relativize(path).toString().replace(File.separatorChar, '/');
    File file = path.toFile();
    return new Answer(
        new FileRead(
            name, relative, question.kind, Set.of(), files.digest(path, question.kind, Set.of())),
        file.length(),
        file.lastModified());
  }

  @Override
  public void written(Path given) {
    Path path = given.toAbsolutePath().normalize();
    if (files.counts(path)) {
      // A file that is not noted for want of room is still known by its new time.
      Path place = written.size() < MOST_NAMES ? path : path.getParent();
      while (place != null && written.add(place)) {
        place = place.getParent();
      }
    }
  }

  /** Stops, and returns the notes, without what the code has written itself. */
  public SliceReads finish() {
    close();
    var reads = new ArrayList<FileRead>();
    answers.forEach(
        (question, answer) -> {
          if (question.kind == Kind.LISTING) {
            reads.add(withoutOutput(question.path, answer.read));
          } else if (!isOutput(question, answer)) {
            reads.add(answer.read);
          }
        });
    // Without the settings, it is not known what Spring has taken from its list.
    boolean any = all || (listedBySpring && settings.isEmpty());
    return new SliceReads(
        new VariableReads(Set.copyOf(asked), Set.copyOf(own), Set.copyOf(settings), any, Map.of())
            .here(layout),
        layout.base().toString(),
        reads);
  }

  private FileRead withoutOutput(Path folder, FileRead listing) {
    Set<String> output =
        written.stream()
            .filter(path -> folder.equals(path.getParent()))
            .map(path -> String.valueOf(path.getFileName()))
            .collect(toSet());
    return new FileRead(
        listing.name(),
        listing.relative(),
        Kind.LISTING,
        output,
        files.digest(folder, Kind.LISTING, output));
  }

  /** A database is written without being opened as output, so a file that has changed is too. */
  private boolean isOutput(Question question, Answer answer) {
    File file = question.path.toFile();
    if (file.isDirectory()) {
      return written.contains(question.path);
    }
    return written.contains(question.path)
        || file.length() != answer.size
        || (answer.size > 0 && file.lastModified() != answer.modified);
  }

  @Override
  public void close() {
    ReadHooks.remove(this);
  }
}
