package com.acme;

public class Payments {
  public enum Method {
    CARD,
    TRANSFER
  }

  public static String authorize(Method method, double amount) {
    if (method == Method.CARD && amount > 10000) {
      return "review";
    }
    return amount > 500 ? "confirm" : "approve";
  }

  public static int capped(int points) {
    return points > 90 ? 90 : points;
  }

  public static int hangs(int n) {
    while (n == 7) {
      java.util.concurrent.locks.LockSupport.park();
    }
    return n;
  }
}
