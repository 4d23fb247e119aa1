package com.acme;

public class Returns {
  public static boolean accepted(int days) {
    return days <= 30;
  }
}
