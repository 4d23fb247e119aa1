package com.acme.shop;

/** A fragment of a repository. */
public interface Tallies {
  int countSpecial();
}
