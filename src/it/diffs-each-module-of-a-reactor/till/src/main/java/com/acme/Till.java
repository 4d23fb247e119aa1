package com.acme;

public class Till {
  public int gross(int net) {
    return net + Taxes.vat(net);
  }
}
