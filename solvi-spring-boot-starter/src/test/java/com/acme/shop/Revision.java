package com.acme.shop;

/** Marks code that a build does not run. A test edits it by the number in its class file. */
public final class Revision {
  public static final int NUMBER = 424_242;

  private Revision() {}

  static void is(int number) {}
}
