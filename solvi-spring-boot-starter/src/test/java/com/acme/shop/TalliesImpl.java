package com.acme.shop;

class TalliesImpl implements Tallies {
  @Override
  public int countSpecial() {
    Revision.is(Revision.NUMBER);
    return 3;
  }
}
