package com.acme;

import java.util.concurrent.CompletableFuture;

/** Its mutants wait inside the JDK, where no step is counted. */
public class Waiting {
  public static int answer(boolean ready) {
    return ready ? 7 : new CompletableFuture<Integer>().join();
  }
}
