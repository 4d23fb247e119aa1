package com.acme;

public class Postage {
  public static int cents(int grams) {
    if (grams > 2000) {
      return 990;
    }
    return 490;
  }
}
