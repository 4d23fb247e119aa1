package dev.solvi.regions.internal.induction;

import dev.solvi.regions.internal.machine.ConcolicValue;
import dev.solvi.regions.internal.machine.LibraryCall;
import dev.solvi.regions.internal.machine.LibrarySemantics;
import dev.solvi.regions.internal.machine.PathRecorder;
import dev.solvi.regions.internal.term.Sort;
import dev.solvi.regions.internal.term.Term;
import java.io.PrintStream;
import java.lang.reflect.Executable;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Stands before the usual library models in a proof. */
final class AbstractLibrary implements LibrarySemantics {
  private final AbstractRun run;
  private final LibrarySemantics usual;
  private final OpenListModel lists;
  private final StreamResults results;
  private final OpenStreamModel streams;

  AbstractLibrary(AbstractRun run, OpenListModel lists, LibrarySemantics usual) {
    this.run = run;
    this.usual = usual;
    this.lists = lists;
    this.results = new StreamResults(run);
    this.streams = new OpenStreamModel(run, lists, results);
  }

  @Override
  public ConcolicValue call(LibraryCall call) {
    if (isHarmless(call) && call.result() == void.class) {
      return usual.call(call); // a logger
    }
    ConcolicValue result = streams.apply(call);
    result = result != null ? result : lists.apply(call);
    result = result != null ? result : new OpenTableModel(run, results).apply(call);
    if (result != null) {
      return result;
    }
    requireKnownArguments(call);
    if (!UnknownFunctions.isAFunctionOfValues(call)) {
      return asUsual(call);
    }
    String member = call.member().toString();
    result = run.plan().replaces(member) ? run.functions().ofTheJdk(call) : null;
    if (result != null) {
      return result;
    }
    PathRecorder recorder = run.machine().recorder();
    int gaps = recorder.gaps().size();
    try {
      result = asUsual(call);
      return result;
    } finally {
      if (recorder.gaps().size() > gaps
          || (result != null && result.isSymbolic() && recorder.isUnfollowed(result.term()))) {
        run.plan().replace(member);
      }
    }
  }

  /** Whether a call logs, or is a library's test of a text. The code may read its own streams. */
  private boolean isHarmless(LibraryCall call) {
    return usual.isModelled(call.member())
        && !(call.concerns(PrintStream.class)
            && (!call.hasReceiver() || run.machine().escapes().isConfined(call.get(0).nonNull())));
  }

  private void requireKnownArguments(LibraryCall call) {
    boolean checksForNull =
        call.owner() == Objects.class && call.name().matches("isNull|nonNull|requireNonNull.*");
    for (int i = 0; i < call.count(); i++) {
      Class<?> parameter = call.parameter(i);
      if (Sort.of(parameter) != Sort.OTHER) {
        continue;
      }
      Object object = call.get(i).object();
      boolean passedOn =
          checksForNull
              || (object instanceof OpenList
                  && (call.owner() == Optional.class || call.owner() == CompletableFuture.class));
      if (!passedOn && (run.isStandIn(object) || OpenStream.behind(object) != null)) {
        throw run.refuse(call + " is not followed for lists of any length");
      } else if (run.values().isACopy(object)
          && call.owner() == Object.class
          && !call.is("getClass/1")) {
        throw run.refuse("the identity of an object that a loop carries is not known");
      }
    }
  }

  private ConcolicValue asUsual(LibraryCall call) {
    Object site = run.site();
    if (!isHarmless(call)) {
      LibraryEffects.note(call, run.changes());
    }
    ConcolicValue result = usual.call(call);
    if (LibraryEffects.makes(call) && !result.isNull() && !result.isScalar()) {
      run.changes().made(result.nonNull(), site);
    }
    if (call.owner() == Collectors.class) {
      results.noteCollector(result, call);
    }
    return result;
  }

  @Override
  public Term text(ConcolicValue value) {
    return usual.text(value);
  }

  @Override
  public Term equal(ConcolicValue a, ConcolicValue b) {
    return usual.equal(a, b);
  }

  @Override
  public boolean isModelled(Executable member) {
    return usual.isModelled(member);
  }
}
