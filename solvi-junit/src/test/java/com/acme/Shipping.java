package com.acme;

import java.time.LocalDate;

/** A subject that notes when it is touched. */
public final class Shipping {
  public static final java.util.List<Integer> CALLS = new java.util.ArrayList<>();

  private Shipping() {}

  public static int fee(int total) {
    CALLS.add(total);
    return total > 50 ? 0 : 5;
  }

  public static int perHead(int total, int heads) {
    return total / heads;
  }

  /** Tells a server on this machine of a large order. */
  public static int announced(int total, int port) throws java.io.IOException {
    if (total > 50) {
      new java.net.Socket(java.net.InetAddress.getLoopbackAddress(), port).close();
    }
    return 0;
  }

  public static String language() {
    return java.util.Locale.getDefault().toString();
  }

  /** Cannot be initialised. */
  public static final class Tripwire {
    static final int NONE = Integer.parseInt(System.setProperty("tripwire", "tripped") + "!");

    private Tripwire() {}

    public static int fee(int total) {
      return total + NONE;
    }
  }

  @SuppressWarnings("JavaTimeDefaultTimeZone") // as users' code does
  public static int year() {
    return LocalDate.now().getYear();
  }
}
