package com.acme.shop;

/** An interface, whose class file keeps no parameter names. */
public interface Checkout {
  int charge(int items, int discount);
}
