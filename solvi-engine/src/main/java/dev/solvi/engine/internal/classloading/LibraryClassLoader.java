package dev.solvi.engine.internal.classloading;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Today's class path with some jars in other versions. It loads the other libraries again too,
 * since they may use those. Types that solvi itself links to stay today's.
 */
public final class LibraryClassLoader extends URLClassLoader {
  private static final Pattern LINKED_BY_SOLVI = Pattern.compile("com/google/protobuf/.*");

  static {
    registerAsParallelCapable();
  }

  private final ClassLoader today;

  private LibraryClassLoader(List<Path> places, ClassLoader today) throws IOException {
    super(urls(places), ClassLoader.getPlatformClassLoader());
    this.today = today;
  }

  /**
   * Returns a loader with other jars, or just with more of them if none is left out.
   *
   * @param without places of today's class path
   */
  public static ClassLoader of(ClassLoader today, List<Path> with, Collection<BuildPlace> without)
      throws IOException {
    if (without.isEmpty()) {
      return with.isEmpty() ? today : new URLClassLoader(urls(with), today);
    }
    var places = new ArrayList<Path>();
    for (Path place : classPathOf(today)) {
      // Where the first of today's jars stood, so that the tests' resources still come first.
      places.addAll(without.stream().anyMatch(it -> it.isAt(place)) ? with : List.of(place));
    }
    places.addAll(with);
    return new LibraryClassLoader(places.stream().distinct().toList(), today);
  }

  /** Whether every copy of the project has today's version of a class. */
  public static boolean keepsToday(String file) {
    return ProjectClassLoader.isShared(file) || LINKED_BY_SOLVI.matcher(file).matches();
  }

  /** Returns the jars and folders of a loader and its parents. */
  public static List<Path> classPathOf(ClassLoader loader) {
    var places = new ArrayList<Path>();
    for (ClassLoader each = loader; each != null; each = each.getParent()) {
      if (each instanceof URLClassLoader urls) {
        places.addAll(
            0,
            Stream.of(urls.getURLs())
                .filter(url -> url.getProtocol().equals("file"))
                .map(url -> Path.of(URI.create(url.toString())))
                .toList());
      }
    }
    Stream.of("java.class.path", "jdk.module.path")
        .flatMap(name -> Stream.of(System.getProperty(name, "").split(File.pathSeparator, -1)))
        .filter(entry -> !entry.isEmpty())
        .forEach(entry -> places.add(Path.of(entry)));
    return places;
  }

  private static URL[] urls(List<Path> places) throws IOException {
    var urls = new ArrayList<URL>();
    for (Path place : places) {
      urls.add(place.toUri().toURL());
    }
    return urls.toArray(URL[]::new);
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String file = name.replace('.', '/') + ".class";
    boolean todays = keepsToday(file) ? today.getResource(file) != null : isOfTheJdk(file);
    return todays ? today.loadClass(name) : super.findClass(name);
  }

  /** The application's loader defines some of the JDK's modules, such as the compiler. */
  private boolean isOfTheJdk(String file) {
    return findResource(file) == null && String.valueOf(today.getResource(file)).startsWith("jrt:");
  }
}
