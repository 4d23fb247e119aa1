package dev.solvi.engine.internal.source;

import dev.solvi.engine.internal.protocol.Slice;

/**
 * Says which records of a store a slice has. That depends on their own numbers alone, so slices
 * agree even if the store grows or is purged between them.
 */
record StoreSlice(Slice.Range records, Slice.Stripe stripe) {
  /** Stripes get runs of this length in turn, so that a database can skip the others'. */
  private static final long RUN = 500;

  /** The first records are dealt out singly, so that the stripes of a small store are even. */
  private static final long SINGLES = 20 * RUN;

  private static final Slice.Range NONE = new Slice.Range(Long.MAX_VALUE, Long.MAX_VALUE);

  /** Returns the first unbroken run of its records that does not start before a number. */
  Slice.Range runFrom(long sequence) {
    long from = Math.max(sequence, records.first());
    Slice.Range run = new Slice.Range(from, records.last());
    if (stripe.of() > 1) {
      Slice.Range single = turnFrom(from, 1);
      run =
          run.within(
              single.last() <= SINGLES ? single : turnFrom(Math.max(from, SINGLES + 1), RUN));
    }
    return run.first() <= run.last() ? run : NONE;
  }

  private Slice.Range turnFrom(long sequence, long length) {
    long turn = Math.floorDiv(sequence - 1, length);
    long own = turn + Math.floorMod(stripe.number() - 1 - turn, stripe.of());
    return new Slice.Range(own * length + 1, (own + 1) * length);
  }
}
