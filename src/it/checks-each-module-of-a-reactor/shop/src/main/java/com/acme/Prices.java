package com.acme;

public class Prices {
  public static int gross(int net) {
    return net + net * Rates.vatPercent() / 100;
  }
}
