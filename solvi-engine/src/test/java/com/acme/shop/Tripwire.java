package com.acme.shop;

/** Notes that it was initialised. */
public final class Tripwire {
  public static final String PROPERTY = "tripwire.tripped";

  static {
    System.setProperty(PROPERTY, "true");
  }

  private Tripwire() {}

  public static int run() {
    return 0;
  }
}
