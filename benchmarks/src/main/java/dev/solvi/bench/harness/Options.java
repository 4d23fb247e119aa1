package dev.solvi.bench.harness;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The command line.
 *
 * @param names the benchmarks to run; empty for all
 * @param sizes how many cases or decisions; empty for each benchmark's own
 * @param repeats timed runs of each side
 * @param argLine more options for the JVM that solvi forks
 */
public record Options(List<String> names, List<Integer> sizes, int repeats, String argLine) {
  private static final String USAGE =
      "usage: benchmarks/run [--no-build] [--sizes=N,N] [--repeats=N] [--argLine=FLAGS] [NAME...]";

  /** Reads the arguments, or throws an {@link IllegalArgumentException} that says how to. */
  public static Options parse(String... arguments) {
    var names = new ArrayList<String>();
    List<Integer> sizes = List.of();
    int repeats = 5;
    String argLine = "";
    for (String argument : arguments) {
      String value = argument.substring(argument.indexOf('=') + 1);
      if (argument.startsWith("--sizes=")) {
        sizes = Arrays.stream(value.split(",", -1)).map(Options::count).toList();
      } else if (argument.startsWith("--repeats=")) {
        repeats = count(value);
      } else if (argument.startsWith("--argLine=")) {
        argLine = value;
      } else if (argument.startsWith("-")) {
        throw new IllegalArgumentException(USAGE);
      } else {
        names.add(argument);
      }
    }
    return new Options(names, sizes, repeats, argLine);
  }

  public List<Integer> sizesOr(Integer... defaults) {
    return sizes.isEmpty() ? List.of(defaults) : sizes;
  }

  private static int count(String text) {
    if (!text.matches("[1-9][0-9]{0,8}")) {
      throw new IllegalArgumentException("\"" + text + "\" is no positive number; " + USAGE);
    }
    return Integer.parseInt(text);
  }
}
