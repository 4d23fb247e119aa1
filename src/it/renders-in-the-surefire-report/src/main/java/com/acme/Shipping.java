package com.acme;

public class Shipping {
  public static int fee(int total, boolean member) {
    return member || total >= 50 ? 0 : 5;
  }
}
