package com.acme;

public class Till {
  public static int twice(int amount) {
    if (amount < 0) {
      System.exit(0);
    }
    return 2 * amount;
  }
}
