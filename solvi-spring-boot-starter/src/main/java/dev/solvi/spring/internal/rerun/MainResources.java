package dev.solvi.spring.internal.rerun;

import dev.solvi.internal.calls.ReceiverSource.Surroundings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * The files that production has. The tests' own {@code application.yml} would hide an edit, and
 * their components are no part of the application.
 */
final class MainResources extends ClassLoader {
  private static final String FACTORIES = "META-INF/spring.factories";
  private static final String BOOT = "org/springframework/boot/SpringApplication.class";

  private final Surroundings surroundings;

  MainResources(Surroundings surroundings) {
    super(surroundings.loader());
    this.surroundings = surroundings;
  }

  @Override
  public @Nullable URL getResource(String name) {
    URL first = getParent().getResource(name);
    if (first == null || !surroundings.isOfTheTests(first)) {
      return first;
    }
    try {
      Enumeration<URL> all = getResources(name);
      return all.hasMoreElements() ? all.nextElement() : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Only Spring Boot's own jar may add ways to load properties: others ask a server for them. */
  @Override
  public Enumeration<URL> getResources(String name) throws IOException {
    String place =
        name.equals(FACTORIES)
            ? String.valueOf(getParent().getResource(BOOT)).replace(BOOT, "")
            : "";
    return Collections.enumeration(
        Collections.list(getParent().getResources(name)).stream()
            .filter(file -> file.toString().startsWith(place) && !surroundings.isOfTheTests(file))
            .toList());
  }
}
