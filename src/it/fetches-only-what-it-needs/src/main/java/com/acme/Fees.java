package com.acme;

public class Fees {
  static int fee(int amount) {
    return amount < 100 ? 5 : 0;
  }
}
