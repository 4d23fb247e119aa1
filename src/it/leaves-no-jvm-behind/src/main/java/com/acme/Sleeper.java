package com.acme;

import java.nio.file.Files;
import java.nio.file.Path;

public class Sleeper {
  public static boolean sleep(int minutes) throws Exception {
    Files.writeString(Path.of("target/fork.pid"), ProcessHandle.current().pid() + "\n");
    Thread.sleep(minutes * 60_000L);
    return true;
  }
}
