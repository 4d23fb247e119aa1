package com.acme;

public class Taxes {
  public static int vat(int net) {
    return net * 20 / 100;
  }
}
