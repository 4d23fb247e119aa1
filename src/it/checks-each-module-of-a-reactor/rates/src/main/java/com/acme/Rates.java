package com.acme;

public class Rates {
  public static int vatPercent() {
    return 20;
  }
}
