package dev.solvi.regions.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.SolverRequest;
import dev.solvi.regions.internal.decision.SymbolicRun;
import dev.solvi.regions.internal.term.Assignment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A value of the input that reaches code which is not interpreted is followed there, or is a gap.
 */
class EscapedValuesTest {
  private static final String LIBRARY =
      """
      package org.rules;
      import java.util.*;
      import java.util.function.*;
      public class Engine {
        public static class Context {
          private final Map<String, Object> entries = new HashMap<>();
          private final int[] slots = new int[1];
          public int score;
          public Map<String, Object> entries() { return entries; }
          public int[] slots() { return slots; }
          public void set(String name, Object value) { entries().put(name, value); }
        }
        private static final List<Integer> FACTS = new ArrayList<>();
        private final Context current = new Context();
        private List<Integer> watched;
        private int runs;
        public static List<Integer> facts() { return FACTS; }
        public static boolean hasFive() { return FACTS.contains(5); }
        public Context context() { return current; }
        public void watch(List<Integer> list) { watched = list; }
        public static Engine watching(List<Integer> list) { Engine e = new Engine(); e.watch(list); return e; }
        public static Engine create() { return new Engine(); }
        public void count() { runs++; }
        public boolean fires() {
          return current.score == 5 || current.slots[0] == 5 || current.entries.containsValue(5) || (watched != null && watched.get(0) == 5);
        }
        public static boolean ask(BooleanSupplier rule) { return rule.getAsBoolean(); }
        public static boolean late(Supplier<java.time.LocalDate> day) { return day.get().getYear() > 2090; }
        public static boolean attempt(Runnable task) { try { task.run(); return true; } catch (Throwable e) { return false; } }
        public static boolean refused(Runnable task) { try { task.run(); return false; } catch (IllegalStateException e) { return true; } }
        public static boolean aside(Runnable task) throws Exception { Thread t = new Thread(task); t.setUncaughtExceptionHandler((a, b) -> {}); t.start(); t.join(); return true; }
      }""";

  /** Each is the body of a method that takes {@code int n}. */
  private static final List<String> HIDDEN =
      List.of(
          "Engine e = Engine.create(); e.context().set(\"score\", n); return e.fires();",
          "Engine e = Engine.create(); e.context().slots()[0] = n; return e.fires();",
          "Engine.facts().clear(); Engine.facts().add(n); return Engine.hasFive();",
          "var l = new ArrayList<Integer>(); Engine e = Engine.watching(l); l.add(n); return e.fires();",
          "byte[] b = {0}; var buffer = java.nio.ByteBuffer.wrap(b); b[0] = (byte) n; return buffer.get() == 5;",
          "var l = new ArrayList<Integer>(); var cell = new java.util.concurrent.atomic.AtomicReference<>(l); l.add(n); return cell.toString().equals(\"[5]\");",
          "var e = new AbstractMap.SimpleEntry<>(0, 0); e.setValue(n); return e.hashCode() == 5;",
          "var m = new Bag(); m.put(\"a\", n); return m.containsValue(5);",
          "var m = new HashMap<String, Integer>(); m.put(\"a\", n); return m.remove(\"a\", 5);",
          "var q = new java.util.concurrent.PriorityBlockingQueue<Integer>(List.of(6)); q.add(n); return q.peek() == 5;",
          "var l = new ArrayList<Integer>(); var s = l.stream(); l.add(n); return s.map(Object::hashCode).mapToInt(x -> x).summaryStatistics().getSum() == 5;",
          "var out = new java.io.ByteArrayOutputStream(); new java.io.PrintStream(out).print(n); return out.toString().equals(\"5\");",
          "shared = n; return Desk.class.getDeclaredField(\"shared\").getInt(null) == 5;",
          "shared = n; return (boolean) Desk.class.getMethod(\"isFive\").invoke(null);",
          "var box = new Box(); box.n = n; var l = new ArrayList<Integer>(); box.forEach(l::add); return l.get(0) == 5;",
          "var box = new Box(); box.n = n; var out = new java.io.ByteArrayOutputStream(); new java.io.ObjectOutputStream(out).writeObject(box); return out.toByteArray()[out.size() - 1] == 5;",
          "return Engine.late(() -> LocalDate.now());",
          "return Engine.attempt(() -> java.util.concurrent.CompletableFuture.runAsync(() -> {}));",
          "return Engine.aside(() -> {});");

  /** These are followed to the end. */
  private static final List<String> SEEN =
      List.of(
          "Engine e = Engine.create(); e.context().score = n; return e.fires();",
          "shared = n; return Engine.ask(READER);",
          "shared = n; return Optional.<Boolean>empty().orElseGet(SUPPLIER);",
          "return Engine.refused(() -> { throw new IllegalStateException(); }) && n == 5;",
          "var l = new ArrayList<>(BASE); l.add(n); return l.get(1) == 5;",
          "var l = BASE.stream().collect(Collectors.toList()); l.listIterator().add(n); return l.get(0) == 5;",
          "var m = new HashMap<String, List<Integer>>(); m.computeIfAbsent(\"a\", k -> new ArrayList<>()).add(n); return m.get(\"a\").get(0) == 5;",
          "int[][] grid = new int[2][2]; grid[1][1] = n; return grid[1][1] == 5;");

  @TempDir static Path temp;
  private static TestProject project;

  /** One project has a method for each body. The library is on the class path beside it. */
  @BeforeAll
  static void compile() throws IOException {
    var desk =
        new StringBuilder(
            """
            package com.acme;
            import java.time.*; import java.util.*; import java.util.function.*; import java.util.stream.*; import org.rules.Engine;
            public class Desk {
              public static int shared;
              static final List<Integer> BASE = List.of(1);
              static final BooleanSupplier READER = () -> shared == 5;
              static final Supplier<Boolean> SUPPLIER = () -> shared == 5;
              final Engine engine = new Engine();
              public static boolean isFive() { return shared == 5; }
              static class Bag extends HashMap<String, Integer> {}
              static class Box implements Iterable<Integer>, java.io.Serializable { int n; public Iterator<Integer> iterator() { return List.of(n).iterator(); } }
              boolean counts(int n) { engine.count(); return true; }
            """);
    for (String body : Stream.concat(HIDDEN.stream(), SEEN.stream()).toList()) {
      desk.append("boolean %s(int n) throws Exception { %s }\n".formatted(nameOf(body), body));
    }
    project = new TestProject(temp);
    project.compile(project.write("Engine.java", LIBRARY), project.write("Desk.java", desk + "}"));
    Files.move(
        project.classes.resolve("org"), Files.createDirectories(project.library).resolve("org"));
  }

  private static String nameOf(String body) {
    return "m" + Integer.toHexString(body.hashCode());
  }

  static List<String> hidden() {
    return HIDDEN;
  }

  static List<String> seen() {
    return SEEN;
  }

  private static SymbolicRun runOf(String method) {
    return project.decisions("com.acme.Desk#" + method).get(0).follow(Assignment.seeds(), null);
  }

  @ParameterizedTest
  @MethodSource("hidden")
  void aValueOutOfSightIsAGap(String body) {
    assertThat(runOf(nameOf(body)).gaps())
        .isNotEmpty()
        .noneMatch(gap -> gap.why().contains("cannot be followed"));
  }

  @ParameterizedTest
  @MethodSource("seen")
  void oneThatStaysInSightIsFollowed(String body) {
    SymbolicRun run = runOf(nameOf(body));
    assertThat(run.gaps()).isEmpty();
    assertThat(run.conditions().toString()).contains("n != 5");
  }

  @Test
  void aLibraryThatChangesTheReceiverIsFollowed() {
    assertThat(runOf("counts").gaps().toString()).contains("the field runs keeps state");
  }

  @Test
  void aChangeThatOnlyARuleEngineSeesFailsTheBuild() throws IOException {
    String source =
        "package com.acme; import org.rules.Engine; public class Desk { boolean decide(int n) { %s } }"
            .formatted(HIDDEN.get(0));
    TestProject earlier = onTheLibrary(source);
    TestProject current = onTheLibrary(source.replace(", n)", ", n + 50)"));
    GoalResult result =
        current.run(new SolverRequest.Compare(EarlierBuildFiles.of(List.of(earlier.classes))));

    assertThat(result.verdict()).isEqualTo(GoalResult.Verdict.FAILED);
    assertThat(current.decompose().gaps().toString())
        .contains(
            "a value of the input goes into a HashMap that code which is not followed may read");
  }

  private static TestProject onTheLibrary(String source) throws IOException {
    var other = new TestProject(temp);
    other.compile(other.write("Engine.java", LIBRARY), other.write("Desk.java", source));
    Files.move(other.classes.resolve("org"), Files.createDirectories(other.library).resolve("org"));
    return other;
  }
}
