package com.acme;

import com.fasterxml.jackson.databind.cfg.PackageVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;

/** Depends on its own Jackson, a file beside the class path and a variable, and prints its data. */
public class Loans {
  public enum Route {
    ACCEPT,
    REFER
  }

  public record Offer(Route route, BigDecimal fee, int jackson) {}

  private static final BigDecimal FEE = read("config/fee.txt");
  private static final BigDecimal LOW_FEE = new BigDecimal(System.getenv("LOANS_LOW_FEE"));

  public static Offer decide(int id, int score, String country, String note) throws Exception {
    System.out.println(note);
    System.err.println(note);
    if (note.startsWith("exit")) {
      System.exit(3);
    } else if (note.startsWith("throw")) {
      throw new IllegalStateException(note);
    } else if (note.startsWith("wait")) {
      waitOnce();
    }
    int jackson = PackageVersion.VERSION.getMinorVersion();
    if (score >= 680) {
      return new Offer(Route.ACCEPT, LOW_FEE, jackson);
    }
    return new Offer(Route.REFER, FEE, jackson);
  }

  /** If a test has set a trap, tells it which JVM this is, and waits to be killed. */
  private static void waitOnce() throws Exception {
    Path trap = Path.of(System.getenv("LOANS_TRAP"));
    if (trap.toFile().delete()) {
      Files.writeString(Path.of(trap + ".pid"), ProcessHandle.current().pid() + "\n");
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  private static BigDecimal read(String file) {
    try {
      return new BigDecimal(Files.readString(Path.of(file)).strip());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
