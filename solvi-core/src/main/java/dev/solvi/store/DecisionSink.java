package dev.solvi.store;

import static java.lang.System.Logger.Level.WARNING;

import dev.solvi.Response;
import dev.solvi.internal.muting.StoreMuting;
import dev.solvi.internal.store.LedgerException;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** How a recorder hands decisions to its store: how long the caller waits, and who is told. */
final class DecisionSink {
  private static final System.Logger LOG = System.getLogger("dev.solvi.store");

  enum Mode {
    STRICT,
    LENIENT,
    BACKGROUND
  }

  final LedgerStore store;
  final Mode mode;

  /** The types of the collaborators that its recorders watch, by their names. */
  final Map<String, String> watched = new ConcurrentSkipListMap<>();

  final ApplicationVersion version = ApplicationVersion.ofTheCaller();

  private final Consumer<StoreException> handler;

  /** A strict sink's handler is never told. */
  DecisionSink(DecisionStore store, Mode mode, Consumer<StoreException> handler) {
    this.store = (LedgerStore) store;
    this.mode = mode;
    this.handler = handler;
  }

  /** Saves a decision as it is finished by the supplier, which may run on another thread. */
  void save(Response decision, Supplier<Response> finished) {
    try {
      if (!store.takesWrites()) {
        return;
      }
    } catch (StoreException refusal) {
      fail(refusal);
      return;
    }
    // A build that saves its cases in the application's store says that they are saved.
    if (mode == Mode.STRICT || StoreMuting.isLifted()) {
      try {
        store.delivery.commit(LedgerStore.entry(finished));
      } catch (LedgerException e) {
        dropped(e);
      }
    } else if (mode == Mode.LENIENT) {
      store.delivery.offer(LedgerStore.entry(finished), this::dropped);
    } else {
      store.delivery.send(decision, LedgerStore.entry(finished), this::dropped);
    }
  }

  /** Reports a decision that does not reach the store at all. */
  void fail(StoreException failure) {
    store.delivery.counts().addDropped();
    tell(failure);
  }

  private void dropped(LedgerException why) {
    tell(new StoreException(why));
  }

  private void tell(StoreException failure) {
    if (mode == Mode.STRICT) {
      throw failure;
    }
    try {
      handler.accept(failure);
    } catch (RuntimeException | Error e) { // it must change no answer, and stop no writer
      LOG.log(WARNING, "A recorder's handler threw when told that " + failure.getMessage(), e);
    }
  }
}
