package dev.solvi.store;

import dev.solvi.Response;
import java.io.IOException;
import java.util.Map;

/**
 * What a {@link ChildJvm} runs: {@code read <store>}, or {@code write <store> <prefix> <count>
 * <size>}.
 */
final class Application {
  static final String READY = "ready";
  static final String REFUSED = "refused: ";

  private Application() {}

  public static void main(String[] arguments) throws IOException {
    System.out.println(READY);
    System.in.readAllBytes();
    if (arguments[0].equals("read")) {
      Decisions.names(arguments[1]).forEach(System.out::println);
    } else {
      write(
          arguments[1],
          arguments[2],
          Integer.parseInt(arguments[3]),
          Integer.parseInt(arguments[4]));
    }
  }

  /** Prints each decision's name once the store has taken it. */
  private static void write(String location, String prefix, int count, int size) {
    Map<String, String> answers = Map.of("letter", "x".repeat(size));
    try (DecisionStore store = DecisionStore.open(location)) {
      for (int i = 0; i < count; i++) {
        String name = prefix + i;
        try {
          store.append(Response.of("desk", Decisions.NOON, Map.of("name", name), answers));
          System.out.println(name);
        } catch (StoreException e) {
          System.out.println(REFUSED + e.getMessage());
        }
      }
    }
  }
}
