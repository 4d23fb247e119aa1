package com.acme.rules;

public final class Bands {
  private Bands() {}

  public static boolean isPrime(int score) {
    return score >= 680;
  }
}
