package dev.solvi.engine.internal.live;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.RandomAccessFile;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.spi.FileSystemProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Methods through which a variable or a file is asked for.
 *
 * @param methods a regular expression for the start of a name with its descriptor
 * @param slot the local variable that has the name or the file on entry
 */
record ReadSite(String methods, int slot, Event event) {
  /** What a hook reports. */
  enum Event {
    VARIABLE,
    /** The map of all variables, on return. The listener gives the one to return instead. */
    ENVIRONMENT,
    SETTING,
    FILE,
    /** The name of a SQLite database, which may be a URI. */
    DATABASE,
    /** A file, whose options are in the next slot. */
    CHANNEL,
    LISTING,
    WRITTEN
  }

  private static final String PATH = "\\(Ljava/nio/file/Path;";
  private static final String OPEN = "open\\(Ljava/lang/String;";

  /** Each is in the platform's provider or in one of its superclasses. */
  private static final List<ReadSite> OF_THE_PROVIDER =
      List.of(
          new ReadSite("new(Byte|File|AsynchronousFile)Channel" + PATH, 1, Event.CHANNEL),
          new ReadSite(
              "(checkAccess|exists|is(Directory|RegularFile|Readable)|readAttributes(IfExists)?"
                  + "|getFileAttributeView|copy)"
                  + PATH,
              1,
              Event.FILE),
          new ReadSite("newDirectoryStream" + PATH, 1, Event.LISTING),
          new ReadSite("(copy|move)" + PATH, 2, Event.WRITTEN));

  /** Spring Boot searches a copy of the variables, and SQLite opens its files in native code. */
  static final Map<String, List<ReadSite>> OF_LIBRARIES =
      Map.of(
          "org/springframework/boot/context/properties/source/SystemEnvironmentPropertyMapper",
          List.of(new ReadSite("map\\(Lorg/", 1, Event.SETTING)),
          "org/sqlite/core/DB",
          List.of(new ReadSite(OPEN, 1, Event.DATABASE)));

  /** Returns the sites of this platform, by their classes. */
  static Map<Class<?>, List<ReadSite>> ofTheJdk() throws ClassNotFoundException {
    var sites = new HashMap<Class<?>, List<ReadSite>>();
    sites.put(
        Class.forName("java.lang.ProcessEnvironment"),
        List.of(
            new ReadSite("getenv\\(Ljava/lang/String;", 0, Event.VARIABLE),
            new ReadSite("getenv\\(\\)", 0, Event.ENVIRONMENT)));
    sites.put(
        File.class,
        List.of(
            new ReadSite(
                "(exists|isFile|isDirectory|canRead|length|lastModified)\\(", 0, Event.FILE),
            new ReadSite("list(Files)?\\(", 0, Event.LISTING),
            new ReadSite("renameTo\\(", 1, Event.WRITTEN)));
    sites.put(FileInputStream.class, List.of(new ReadSite(OPEN, 1, Event.FILE)));
    sites.put(RandomAccessFile.class, List.of(new ReadSite(OPEN, 1, Event.FILE)));
    sites.put(FileOutputStream.class, List.of(new ReadSite(OPEN, 1, Event.WRITTEN)));
    sites.put(Path.of("").getClass(), List.of(new ReadSite("toRealPath\\(", 0, Event.FILE)));
    for (Class<?> type = FileSystems.getDefault().provider().getClass();
        type != null && type != FileSystemProvider.class;
        type = type.getSuperclass()) {
      sites.put(type, OF_THE_PROVIDER);
    }
    return sites;
  }
}
