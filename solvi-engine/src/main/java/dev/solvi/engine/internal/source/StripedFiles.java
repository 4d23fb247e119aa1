package dev.solvi.engine.internal.source;

import dev.solvi.engine.internal.protocol.Slice;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Every so-manyth decision of some files. The others are cut from their files, but not parsed. */
record StripedFiles(Baseline files, Slice.Stripe stripe) implements Baseline {
  @Override
  public String name() {
    return files.name();
  }

  @Override
  public @Nullable Item next() throws IOException {
    Item item = files.next();
    while (item != null && Math.floorMod(item.index(), stripe.of()) != stripe.number() - 1) {
      item = files.next();
    }
    return item;
  }

  @Override
  public BaselineReading reading() {
    return files.reading();
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
