package com.acme;

import dev.solvi.Catalog;
import dev.solvi.Rule;

@Catalog
public class Platform {
  @Rule
  int releasesSince(int release) {
    return Runtime.version().feature() - release;
  }

  public static int next(int release) {
    return release + 1;
  }
}
