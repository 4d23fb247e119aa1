package dev.solvi.bench.harness;

import java.util.Locale;

/** How two times make a ratio, and what that ratio should be. */
public sealed interface Target {
  /** Returns the ratio in words. */
  String ratio(double solvi, double peer);

  boolean isMet(double solvi, double peer);

  /** solvi is at least so many times as fast as its peer. */
  record Faster(double times) implements Target {
    @Override
    public String ratio(double solvi, double peer) {
      return String.format(Locale.ROOT, "%.2f times as fast", peer / solvi);
    }

    @Override
    public boolean isMet(double solvi, double peer) {
      return peer / solvi >= times;
    }

    @Override
    public String toString() {
      return "at least " + times;
    }
  }

  /** solvi costs at most so many times what its peer does. */
  record Costs(double times) implements Target {
    @Override
    public String ratio(double solvi, double peer) {
      return String.format(Locale.ROOT, "%.2f times the cost", solvi / peer);
    }

    @Override
    public boolean isMet(double solvi, double peer) {
      return solvi / peer <= times;
    }

    @Override
    public String toString() {
      return "at most " + times;
    }
  }

  /** The cost has no bound: the job only has to complete, or it throws. */
  record Completes() implements Target {
    @Override
    public String ratio(double solvi, double peer) {
      return new Costs(Double.POSITIVE_INFINITY).ratio(solvi, peer);
    }

    @Override
    public boolean isMet(double solvi, double peer) {
      return true;
    }

    @Override
    public String toString() {
      return "completes";
    }
  }
}
