package com.acme.dated;

import dev.solvi.engine.CaseRun;
import dev.solvi.engine.Cases;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.function.Supplier;

/** Uses one of its classes before it runs cases, as an earlier unit test would. */
public final class EarlyUse {
  /** Keeps a clock, and state that the caller sets. */
  public static final class KeptClock {
    static final Clock CLOCK = Clock.systemUTC();
    static int offset = 100;

    public int year() {
      return LocalDate.now(CLOCK).getYear() + offset;
    }
  }

  /** Keeps a method reference, which cannot be rewritten once it is made. */
  public static final class KeptReference {
    static final Supplier<LocalDate> TODAY = LocalDate::now;

    public int year() {
      return TODAY.get().getYear();
    }
  }

  private EarlyUse() {}

  public static void main(String[] fileAndClass) {
    if (fileAndClass[1].equals("KeptClock")) {
      KeptClock.offset = 0;
    } else {
      System.out.println(new KeptReference().year());
    }
    CaseRun run = Cases.in(Path.of(fileAndClass[0])).run();
    System.out.println(run);
    System.exit(run.ok() ? 0 : 1);
  }
}
