package com.acme.twins;

import dev.solvi.Catalog;
import dev.solvi.Rule;

/** The second catalog in its package. */
@Catalog
public class Coin {
  @Rule
  String side() {
    return "heads";
  }
}
