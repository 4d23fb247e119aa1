package dev.solvi.regions.internal.goal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.protocol.SubjectName;
import dev.solvi.engine.internal.subject.SubjectSpec;
import dev.solvi.regions.internal.decision.SymbolicDecision;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** The files of a build, with the classes stripped of line numbers and local names. */
record ComparedBuildFiles(Map<String, byte[]> files) {
  private static final String CLASS = ".class";
  private static final Pattern NAME = Pattern.compile("[\\w$/\\x80-\\xff]+");
  private static final Pattern DOTTED = Pattern.compile("[\\w$.]{3,}");

  /** By what shows that a class has others supplied, what shows that a class may be one of them. */
  private static final Map<Pattern, Pattern> SUPPLIED =
      Map.of(
          Pattern.compile("\\([^()]*Ljava/lang/String;[^()]*\\)Ljava/lang/Class;"),
          Pattern.compile(""),
          Pattern.compile("org/springframework/"),
          Pattern.compile(
              "springframework/context/annotation/Bean;|aspectj/lang/annotation/Aspect;"));

  private static final Pattern NESTING = Pattern.compile("^(BOOT|WEB)-INF/classes/");

  /** Reads folders and jars; the first that has a file wins. */
  static ComparedBuildFiles of(List<Path> places) throws IOException {
    var files = new TreeMap<String, byte[]>();
    for (Path place : places) {
      if (Files.isRegularFile(place)) {
        try (FileSystem jar = FileSystems.newFileSystem(place)) {
          read(jar.getPath("/"), files);
        }
      } else if (Files.isDirectory(place)) {
        read(place, files);
      }
    }
    return new ComparedBuildFiles(files);
  }

  private static void read(Path root, Map<String, byte[]> files) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file : all.filter(Files::isRegularFile).toList()) {
        String name =
            NESTING.matcher(root.relativize(file).toString().replace('\\', '/')).replaceFirst("");
        if (!files.containsKey(name)
            && !name.matches(
                "META-INF/(MANIFEST\\.MF|maven/.*|build-info\\.properties)|(BOOT|WEB)-INF/.*|org/springframework/boot/loader/.*|(git|build-info)\\.properties")) {
          byte[] bytes = Files.readAllBytes(file);
          files.put(name, name.endsWith(CLASS) ? stripped(bytes) : bytes);
        }
      }
    }
  }

  private static byte[] stripped(byte[] bytes) {
    var writer = new ClassWriter(0);
    new ClassReader(bytes).accept(writer, ClassReader.SKIP_DEBUG);
    return writer.toByteArray();
  }

  static String fileOf(Class<?> type) {
    return type.getName().replace('.', '/') + CLASS;
  }

  boolean has(String file) {
    return files.containsKey(file);
  }

  ComparedBuildFiles with(ComparedBuildFiles other) {
    var all = new TreeMap<>(other.files);
    all.putAll(files);
    return new ComparedBuildFiles(all);
  }

  /**
   * Returns the classes that a decision names, however indirectly, and those that a framework may
   * supply: their subclasses, and those that a resource names. Code that loads classes by name may
   * come to any.
   */
  Set<String> reachableFrom(SymbolicDecision decision) {
    var subclasses = new HashMap<String, List<String>>();
    for (String file : files.keySet()) {
      for (String parent : parentsOf(file)) {
        subclasses.computeIfAbsent(parent + CLASS, unused -> new ArrayList<>()).add(file);
      }
    }
    SubjectSpec spec = decision.spec();
    var pending = new ArrayDeque<String>();
    Stream.of(spec.name().reference(), spec.instance(), spec.mapper())
        .filter(Objects::nonNull)
        .flatMap(each -> SubjectName.binaryNames(each.replaceFirst("#.*", "").strip()).stream())
        .forEach(name -> pending.add(name.replace('.', '/') + CLASS));
    decision.logic().roots().forEach(root -> pending.add(fileOf(root.getDeclaringClass())));
    files.forEach(
        (file, bytes) -> pending.addAll(file.endsWith(CLASS) ? List.of() : namedByResource(bytes)));
    var reached = new TreeSet<String>();
    var frameworks = new HashSet<Pattern>();
    while (!pending.isEmpty()) {
      String file = pending.pop();
      if (has(file) && reached.add(file)) {
        pending.addAll(subclasses.getOrDefault(file, List.of()));
        pending.addAll(namesIn(requireNonNull(files.get(file))));
        SUPPLIED.forEach(
            (user, supplied) -> {
              if (!frameworks.contains(user) && mentions(file, user) && frameworks.add(user)) {
                files.keySet().stream()
                    .filter(each -> each.endsWith(CLASS) && mentions(each, supplied))
                    .forEach(pending::add);
              }
            });
      }
    }
    return reached;
  }

  private boolean mentions(String file, Pattern text) {
    return text.matcher(new String(requireNonNull(files.get(file)), ISO_8859_1)).find();
  }

  private List<String> namedByResource(byte[] bytes) {
    return DOTTED
        .matcher(new String(bytes, ISO_8859_1))
        .results()
        .map(name -> name.group().replace('.', '/') + CLASS)
        .filter(this::has)
        .toList();
  }

  /** Returns the resources that have changed since an earlier build, and that some classes name. */
  List<String> changedResourcesNamedIn(Set<String> classes, ComparedBuildFiles earlier) {
    return files.keySet().stream()
        .filter(file -> !file.endsWith(CLASS) && earlier.has(file))
        .filter(file -> !Arrays.equals(files.get(file), earlier.files.get(file)))
        .filter(
            file -> {
              var name =
                  Pattern.compile(file.substring(file.lastIndexOf('/') + 1), Pattern.LITERAL);
              return classes.stream().anyMatch(each -> has(each) && mentions(each, name));
            })
        .toList();
  }

  /** Whether this build has a subclass of one of some classes that is not among them. */
  boolean extendsAnyOf(Set<String> classes) {
    return files.keySet().stream()
        .filter(file -> !classes.contains(file))
        .flatMap(file -> parentsOf(file).stream())
        .anyMatch(parent -> classes.contains(parent + CLASS));
  }

  private List<String> parentsOf(String file) {
    if (!file.endsWith(CLASS)) {
      return List.of();
    }
    var reader = new ClassReader(files.get(file));
    return Stream.concat(
            Stream.ofNullable(reader.getSuperName()), Stream.of(reader.getInterfaces()))
        .toList();
  }

  /**
   * Finds class names in the raw bytes. A length or a descriptor may precede one, so each suffix of
   * each word is tried.
   */
  private List<String> namesIn(byte[] bytes) {
    return NAME.matcher(new String(bytes, ISO_8859_1).replace('.', '/'))
        .results()
        .map(word -> new String(word.group().getBytes(ISO_8859_1), UTF_8))
        .flatMap(
            word ->
                IntStream.range(0, word.length()).mapToObj(start -> word.substring(start) + CLASS))
        .filter(this::has)
        .toList();
  }

  /**
   * Whether these classes and all resources are unchanged since an earlier build. A file that it
   * lacks counts as unchanged if it belongs to another module.
   */
  boolean isTheSame(ComparedBuildFiles earlier, Set<String> classes, Path ownClasses) {
    Stream<String> resources =
        Stream.of(files, earlier.files)
            .flatMap(each -> each.keySet().stream())
            .filter(file -> !file.endsWith(CLASS));
    return Stream.concat(classes.stream().filter(this::has), resources)
        .allMatch(
            file ->
                earlier.has(file)
                    ? Arrays.equals(files.get(file), earlier.files.get(file))
                    : !Files.exists(ownClasses.resolve(file)));
  }
}
