package com.acme;

import dev.solvi.DecisionSystem;
import java.io.File;
import java.util.Set;
import java.util.TreeSet;

/** Tells what the fork runs on. */
public class Fork {
  public record Facts(Set<String> jars, Set<String> fingerprinted) {}

  public static Facts describe(String jarPattern) {
    var jars = new TreeSet<String>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      jars.add(new File(entry).getName());
    }
    jars.removeIf(jar -> !jar.matches(jarPattern));
    return new Facts(jars, DecisionSystem.of(new Leave()).fingerprints().parts().keySet());
  }
}
