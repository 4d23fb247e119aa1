package dev.solvi.engine.internal.honesty;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.files.ModuleLayout;
import dev.solvi.engine.internal.model.GoalException;
import dev.solvi.engine.internal.model.Outcome;
import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.HonestyRequest;
import dev.solvi.engine.internal.run.GoalContext;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Measures the labelled sets, and then judges them by the baseline or writes it. */
public final class HonestyGoal {
  /** Keeps what the user's code prints during a decision out of the log. */
  public interface Silencer {
    Outcome silently(Supplier<Outcome> decision);
  }

  private final GoalContext context;
  private final ModuleLayout layout;
  private final HonestyRequest request;
  private final SetRunner runner;

  public HonestyGoal(GoalContext context, HonestyRequest request, Silencer silencer) {
    this.context = context;
    this.layout = context.layout();
    this.request = request;
    this.runner = new SetRunner(context, request, silencer);
  }

  public GoalResult run() throws IOException {
    Map<String, HonestyBaseline.Entry> baseline = readBaseline();
    List<SetVerdict> verdicts = judge(baseline);
    if (verdicts.isEmpty()) {
      return Files.exists(HonestyBaseline.file(layout)) && !request.partial()
          ? GoalResult.broken(noSetLeft())
          : GoalResult.nothing("no case has an answer in \"expected\" for code in this module");
    }
    var console = new HonestyConsole(context, request);
    if (!request.accept()) {
      new HonestyFiles(context, request).write(verdicts, runner.total());
      return console.judged(verdicts);
    } else if (verdicts.stream().allMatch(verdict -> verdict.set() == null)) {
      return GoalResult.broken(noSetLeft());
    } else if (verdicts.stream().anyMatch(verdict -> !verdict.flaws().isEmpty())) {
      new HonestyFiles(context, request).write(verdicts, runner.total());
      return console.refused(verdicts);
    }
    new HonestyFiles(context, request).write(accept(verdicts, baseline), runner.total());
    return console.accepted(verdicts);
  }

  private Map<String, HonestyBaseline.Entry> readBaseline() throws IOException {
    try {
      return HonestyBaseline.read(layout);
    } catch (GoalException e) {
      throw new GoalException(
          e.getMessage()
              + ". Restore the file, or delete it and run "
              + HonestyConsole.acceptCommand(context));
    }
  }

  private String noSetLeft() {
    return "there is no labelled set to measure; restore the sets, or to end the gate, delete "
        + layout.onConsole(HonestyBaseline.file(layout));
  }

  private List<SetVerdict> judge(Map<String, HonestyBaseline.Entry> baseline) {
    var files = new LinkedHashSet<>(request.sets());
    if (!request.accept() && !request.partial()) {
      // The gate holds for a set that was accepted from a place where nothing is searched.
      baseline.keySet().stream().map(this::resolve).filter(Files::exists).forEach(files::add);
    }
    var verdicts = new ArrayList<SetVerdict>();
    var unmet = new TreeMap<>(baseline);
    int index = 0;
    for (Path file : files) {
      MeasuredSet set = runner.measure(file, context.crashGuards().forFile(index++));
      if (set != null) {
        String name = nameOf(file);
        verdicts.add(SetVerdict.of(name, set, unmet.remove(name), request));
      }
    }
    for (HonestyBaseline.Entry entry : unmet.values()) {
      Path file = resolve(entry.file());
      if (!request.partial() || files.contains(file) || !Files.exists(file)) {
        verdicts.add(SetVerdict.gone(entry));
      }
    }
    return verdicts;
  }

  /** Names a set so that every checkout finds it, also if it lies outside the module. */
  private String nameOf(Path file) {
    return Objects.equals(file.getRoot(), layout.base().getRoot())
        ? layout.base().relativize(file).toString().replace(File.separatorChar, '/')
        : layout.inModule(file);
  }

  private Path resolve(String name) {
    return layout.base().resolve(name).normalize();
  }

  /** Writes the baseline, and returns how the sets stand against the new one. */
  private List<SetVerdict> accept(
      List<SetVerdict> verdicts, Map<String, HonestyBaseline.Entry> baseline) throws IOException {
    var entries = new TreeMap<>(baseline);
    var renewed = new ArrayList<SetVerdict>();
    for (SetVerdict verdict : verdicts) {
      MeasuredSet set = verdict.set();
      if (set == null) {
        entries.remove(verdict.file());
      } else {
        entries.put(verdict.file(), requireNonNull(verdict.now()));
        renewed.add(SetVerdict.of(verdict.file(), set, verdict.now(), request));
      }
    }
    HonestyBaseline.write(layout, entries.values());
    return renewed;
  }
}
