package dev.solvi.engine.internal.diff;

import static java.util.Comparator.comparing;

import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import dev.solvi.engine.internal.run.CrashGuard;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import dev.solvi.engine.internal.subject.SubjectException;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.internal.json.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Says which of the module's subjects answers for the system that a record names: the configured
 * one, else one that a case file names, else one that the module declares. Thread-safe.
 */
final class SystemResolver {
  private record Candidate(SubjectSpec spec, @Nullable String name) {}

  private final SubjectLoader subjects;

  private final Consumer<DiffSubject> prepare;
  private final CrashGuard crashGuard;
  private final Commands commands;
  private final List<List<Candidate>> ranks;
  private final Map<String, Optional<DiffSubject>> claimed = new ConcurrentHashMap<>();

  /** Each subject is handed to {@code prepare} as part of its loading. */
  SystemResolver(
      GoalContext context,
      SubjectSelection target,
      SubjectLoader subjects,
      Consumer<DiffSubject> prepare) {

    this.subjects = subjects;
    this.prepare = prepare;

    this.crashGuard = context.crashGuards().forDecisions();
    this.commands = context.commands();
    List<Candidate> named =
        target.caseFiles().stream().flatMap(file -> candidate(file).stream()).distinct().toList();
    List<Candidate> declared =
        subjects.declared().stream()
            .filter(
                name -> named.stream().noneMatch(candidate -> candidate.spec().name().equals(name)))
            .map(name -> new Candidate(new SubjectSpec(name, null, null), null))
            .toList();
    this.ranks = List.of(configured(target, named), named, declared);
  }

  /**
   * A broken case file is the {@code test} goal's to report; here its subject is merely unknown.
   */
  private static Optional<Candidate> candidate(Path file) {
    try {
      return CaseFileScanner.of(file)
          .flatMap(
              header ->
                  Optional.ofNullable(header.subject())
                      .map(
                          name ->
                              new Candidate(
                                  new SubjectSpec(
                                      name, header.instance(), header.mapper(), header.model()),
                                  header.name())));
    } catch (CaseFileException e) {
      return Optional.empty();
    }
  }

  /** Takes from the subject's case files whatever the parameters leave open. */
  private static List<Candidate> configured(SubjectSelection target, List<Candidate> named) {
    SubjectName subject = target.subject();
    if (subject == null) {
      return List.of();
    }
    List<Candidate> files =
        named.stream().filter(candidate -> candidate.spec().name().equals(subject)).toList();
    return (files.isEmpty()
            ? List.of(new Candidate(new SubjectSpec(subject, null, null), null))
            : files)
        .stream()
            .map(
                file ->
                    new Candidate(
                        new SubjectSpec(
                            subject,
                            first(target.instance(), file.spec().instance()),
                            first(target.mapper(), file.spec().mapper()),
                            file.spec().model()),
                        first(target.name(), file.name())))
            .distinct()
            .toList();
  }

  private static @Nullable String first(@Nullable String preferred, @Nullable String otherwise) {
    return preferred != null ? preferred : otherwise;
  }

  /** Describes all that could answer, in no order of the file system's. */
  String candidates() {
    return ranks.stream()
        .map(rank -> rank.stream().map(Candidate::toString).sorted().toList())
        .toList()
        .toString();
  }

  boolean isEmpty() {
    return ranks.stream().allMatch(List::isEmpty);
  }

  /** Returns the subject for a record's system, loading it when it is first needed. */
  Optional<DiffSubject> of(String system) {
    Optional<DiffSubject> known = claimed.get(system);
    if (known != null) {
      return known;
    }
    crashGuard.enter(CrashGuard.LOADING);
    synchronized (this) {
      // Only so many are remembered, in case a damaged store has another name in each record.
      return claimed.size() > 10_000 ? find(system) : claimed.computeIfAbsent(system, this::find);
    }
  }

  private Optional<DiffSubject> find(String system) {
    return ranks.stream()
        .map(rank -> rank.stream().filter(candidate -> nameOf(candidate).equals(system)).toList())
        .filter(matching -> !matching.isEmpty())
        .findFirst()
        .map(matching -> only(matching, "the decisions of " + system));
  }

  /**
   * Returns the subject for a file that names no system: the configured one, else the module's only
   * one.
   */
  DiffSubject sole(String file) {
    crashGuard.enter(CrashGuard.LOADING);
    return only(
        ranks.get(0).isEmpty() ? ranks.stream().flatMap(List::stream).toList() : ranks.get(0),
        file);
  }

  private DiffSubject only(List<Candidate> candidates, String what) {
    if (candidates.size() != 1) {
      List<String> names =
          candidates.stream()
              .map(candidate -> candidate.spec().name().reference())
              .distinct()
              .toList();
      throw new GoalException(
          names.size() == 1
              ? "the case files set up "
                  + names.get(0)
                  + " in several ways; name it with "
                  + commands.set(candidates.get(0).spec().name().kind().key())
                  + ", and choose with solvi.instance or solvi.mapper"
              : "say which code "
                  + what
                  + " is for, with "
                  + commands.set("method=com.acme.Class#method")
                  + " or "
                  + commands.set("task=com.acme.Catalog")
                  + (names.isEmpty() ? "" : "; known: " + Names.list(names)));
    }
    Candidate candidate = candidates.get(0);
    var subject =
        DiffSubject.of(
            nameOf(candidate),
            candidate.spec(),
            loading(candidate, () -> load(candidate.spec())),
            subjects.hierarchy());
    prepare.accept(subject);
    return subject;
  }

  private GuardedSubject load(SubjectSpec spec) {
    GuardedSubject subject = subjects.load(spec);
    subject.schema().requireSound();
    return subject;
  }

  private String nameOf(Candidate candidate) {
    return candidate.name() != null
        ? candidate.name()
        : loading(candidate, () -> subjects.nameOf(candidate.spec()));
  }

  private static <T> T loading(Candidate candidate, Supplier<T> work) {
    try {
      return work.get();
    } catch (SubjectException e) {
      throw new GoalException(
          candidate.spec().name().reference() + " cannot be loaded: " + e.getMessage());
    }
  }

  /** Returns the subjects that have answered for a system, by its name. */
  List<DiffSubject> claimed() {
    return claimed.values().stream()
        .flatMap(Optional::stream)
        .sorted(comparing(DiffSubject::name))
        .toList();
  }
}
