package dev.solvi.regions.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.compare.CaseVerdict;
import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.protocol.Commands;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.protocol.SubjectSelection;
import dev.solvi.engine.internal.run.CrashGuards;
import dev.solvi.engine.internal.run.GoalContext;
import dev.solvi.engine.internal.run.GuardedSubject;
import dev.solvi.engine.internal.run.SubjectLoader;
import dev.solvi.engine.internal.solver.SolverBackend;
import dev.solvi.engine.internal.solver.SolverClassLoader;
import dev.solvi.engine.internal.solver.SolverSubjects;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import dev.solvi.engine.internal.source.casefile.CaseFileWithSubject;
import dev.solvi.engine.internal.vary.ProjectSubclasses;
import dev.solvi.engine.internal.vary.SlotLimits;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import dev.solvi.regions.internal.decision.SymbolicDecisionLoader;
import dev.solvi.regions.internal.explore.RegionSet;
import dev.solvi.regions.internal.explore.RegionSplitter;
import dev.solvi.regions.internal.smt.Z3;
import dev.solvi.regions.internal.solve.ConstraintSolver;
import dev.solvi.regions.internal.term.Constraint;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A small project, compiled from source, and the solver's view of it. */
public final class TestProject {

  private static final AtomicInteger SERIAL = new AtomicInteger();
  private static final String IMPORTS =
      "package com.acme; import dev.solvi.*; import java.math.*; import java.time.*; import java.time.temporal.*; import java.util.*; import java.util.function.*; import java.util.stream.*;";

  public final Path folder;
  public final Path classes;
  public final ModuleLayout layout;

  /** A folder for classes that are on the class path, and are not the project's. */
  public final Path library;

  private final List<String> assumed = new ArrayList<>();
  private final List<String> ranges = new ArrayList<>();
  private final List<String> opaque = new ArrayList<>();
  private final List<String> replaced = new ArrayList<>();
  private String subject = "com.acme.Desk#decide";
  private Boolean allowNull;
  private Boolean allowNaN;
  private boolean allowThrows = true;
  private Integer maxItems;
  private int maxRegions = 2_000;
  private SolverRequest.Effort effort = SolverRequest.Effort.USUAL;

  public TestProject(Path temp) {
    this(temp, "project" + SERIAL.incrementAndGet());
  }

  /** Opens a project that another JVM has made. */
  static TestProject at(Path folder) {
    return new TestProject(folder.getParent(), folder.getFileName().toString());
  }

  private TestProject(Path temp, String name) {
    folder = temp.resolve(name);
    classes = folder.resolve("target/classes");
    library = folder.resolve("library");
    layout =
        new ModuleLayout(
            "demo",
            folder,
            folder,
            List.of(folder.resolve("src/main/java"), folder.resolve("src/test/resources")),
            List.of(classes),
            folder.resolve("target"));
  }

  /** Compiles the members of {@code com.acme.Desk}, which start on its first line. */
  public static TestProject desk(Path temp, String members) {
    var project = new TestProject(temp);
    boolean catalog = members.contains("@Rule");
    String annotation = catalog ? "@Catalog " : "";
    project.subject = catalog ? "com.acme.Desk" : project.subject;
    return project.compile(
        project.write(
            "src/main/java/com/acme/Desk.java",
            IMPORTS + annotation + "public class Desk { " + members + "}"));
  }

  public Path write(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.writeString(folder.resolve(name), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public TestProject compile(Path... sources) {
    var errors = new ByteArrayOutputStream();
    Stream<String> options =
        Stream.of(
            "-g",
            "-proc:none",
            "-cp",
            classes + File.pathSeparator + System.getProperty("java.class.path"),
            "-d",
            classes.toString());
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                errors,
                Stream.concat(options, Stream.of(sources).map(Path::toString))
                    .toArray(String[]::new));
    assertThat(status).as(errors.toString(UTF_8)).isZero();
    return this;
  }

  public TestProject assuming(String expression) {
    assumed.add(expression);
    return this;
  }

  public TestProject range(String range) {
    ranges.add(range);
    return this;
  }

  public TestProject opaque(String method) {
    opaque.add(method);
    return this;
  }

  public TestProject replacing(String pair) {
    replaced.add(pair);
    return this;
  }

  public TestProject allowingNaN() {
    allowNaN = true;
    return this;
  }

  public TestProject withoutNaN() {
    allowNaN = false;
    return this;
  }

  public TestProject withoutNull() {
    allowNull = false;
    return this;
  }

  public TestProject withoutThrows() {
    allowThrows = false;
    return this;
  }

  public TestProject maxItems(int items) {
    maxItems = items;
    return this;
  }

  public TestProject with(SolverRequest.Effort other) {
    effort = other;
    return this;
  }

  /** Leaves a comparison to the solver alone. */
  public TestProject withoutTrials() {
    return with(new SolverRequest.Effort(effort.seconds(), 0, 0, effort.maxSteps(), true));
  }

  public TestProject atMost(int regions) {
    maxRegions = regions;
    return this;
  }

  /** Writes a case file with a case for each state. */
  public Path withCases(String subject, String... states) {
    String cases =
        Stream.of(states)
            .map(state -> "{\"state\": " + state + ", \"throws\": \"Any\"}")
            .collect(joining(", "));
    return write(
        "src/test/resources/own.cases.json",
        "{\""
            + nameOf(subject).kind().key()
            + "\": \""
            + subject
            + "\", \"cases\": ["
            + cases
            + "]}");
  }

  private static SubjectName nameOf(String subject) {
    return new SubjectName(
        subject.contains("#") ? SubjectName.Kind.METHOD : SubjectName.Kind.TASK, subject);
  }

  /** Returns a loader like the fork's, with the project on its class path. */
  public URLClassLoader loader() throws IOException {
    return new URLClassLoader(
        new URL[] {classes.toUri().toURL(), library.toUri().toURL()}, getClass().getClassLoader());
  }

  public List<Path> caseFiles() throws IOException {
    Path sources = folder.resolve("src");
    return Files.exists(sources) ? CaseFiles.find(List.of(sources)) : List.of();
  }

  /** Runs the project's cases, and returns the problems of those that fail. */
  public List<String> failingCases() throws IOException, CaseFileException {
    var problems = new ArrayList<String>();
    try (URLClassLoader loader = loader()) {
      var subjects = new SubjectLoader(loader, layout);
      for (Path file : caseFiles()) {
        CaseFileWithSubject suite =
            CaseFileWithSubject.of(
                file, CaseFileScanner.of(file).orElseThrow(), layout, subjects, null);
        GuardedSubject guarded = subjects.load(suite.spec());
        suite.forEach(
            each -> {
              assertThat(each.flaws()).isEmpty();
              problems.addAll(
                  CaseVerdict.of(each, guarded.decide(each.query()), guarded.schema()).problems());
            });
      }
    }
    return problems;
  }

  public SolverBackend.Task task(String subject, SolverRequest.Work work, ClassLoader loader)
      throws IOException {
    var target = new SubjectSelection(nameOf(subject), null, null, null, caseFiles());
    var request = new SolverRequest(target, List.of(), List.of(), space(), work, effort);
    var context =
        new GoalContext(
            layout,
            loader,
            new Commands("mvn solvi:", "-Dsolvi.", List.of()),
            Duration.ofSeconds(10),
            Files.createTempDirectory(folder, "scratch"),
            CrashGuards.NONE,
            count -> {});
    return new SolverBackend.Task(context, request, SolverSubjects.of(layout, loader, target));
  }

  private SolverRequest.Space space() {
    return new SolverRequest.Space(
        assumed, ranges, allowNull, allowNaN, allowThrows, maxItems, opaque, replaced, maxRegions);
  }

  /** Runs a goal on the catalog {@code Desk}, or else on {@code Desk#decide}. */
  public GoalResult run(SolverRequest.Work work) {
    return run(subject, work);
  }

  /** Runs a goal as the fork does. */
  public GoalResult run(String subject, SolverRequest.Work work) {
    try (URLClassLoader loader = loader()) {
      return SolverBackend.find().run(task(subject, work, loader));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public RegionSplitter decomposer() {
    return new RegionSplitter(
        new ConstraintSolver(
            Z3.load(Duration.ofSeconds(5)), ConstraintSolver.USUAL_EFFORT, () -> null),
        maxRegions);
  }

  /** Returns the decisions of {@code Class#method} or of a catalog. */
  public List<SymbolicDecision> decisions(String subject) {
    try {
      URLClassLoader loader = loader();
      var work = new SolverRequest.Regions(folder, false, false, false);
      SolverBackend.SubjectCases found = task(subject, work, loader).subjects().get(0);
      var settings =
          new SymbolicDecisionLoader.Settings(space(), new SlotLimits(List.of(), ranges), false);
      var build = SolverClassLoader.of(loader, List.of(classes));
      return new SymbolicDecisionLoader(
              build, layout, ProjectSubclasses.in(build, layout, List.of()), settings, () -> null)
          .of(
              found.spec(),
              found.cases().stream().map(SolverBackend.CaseInput::query).toList(),
              folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the project as one of two builds that are compared. */
  public SymbolicDecisionLoader compared() throws IOException {
    var build = SolverClassLoader.of(loader(), List.of(classes));
    var settings =
        new SymbolicDecisionLoader.Settings(space(), new SlotLimits(List.of(), ranges), true);
    return new SymbolicDecisionLoader(
        build, layout, ProjectSubclasses.in(build, layout, List.of()), settings, () -> null);
  }

  public RegionSet decompose(String subject) {
    return decomposer().decompose(decisions(subject).get(0));
  }

  /** Decomposes the catalog {@code Desk}, or else {@code Desk#decide}. */
  public RegionSet decompose() {
    return decompose(subject);
  }

  /** Returns each region as "constraints -> result". */
  public static List<String> lines(RegionSet decomposition) {
    return decomposition.regions().stream()
        .map(
            region ->
                String.join(", ", Constraint.texts(region.constraints()))
                    + " -> "
                    + region.result())
        .toList();
  }
}
