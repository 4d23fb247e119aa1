package dev.solvi.engine.internal.diff.logic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.bytecode.ClassTrees;
import dev.solvi.engine.internal.files.CaseFiles;
import dev.solvi.engine.internal.rules.RuleFile;
import dev.solvi.engine.internal.rules.RuleFiles;
import dev.solvi.internal.json.Sha256;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The classes and resources of a folder or a jar that was built from source, less all that tells
 * one build of that source from another. A jar and its folder are alike.
 */
final class LogicFiles {
  private static final Pattern NO_LOGIC =
      Pattern.compile(
          "META-INF/(MANIFEST\\.MF|build-info\\.properties|(maven|sbom)/.*)|git\\.(properties|json)"
              + "|(?i:(.*/)?((README|LICENSE|NOTICE|CHANGELOG)(\\.(md|txt|adoc))?"
              + "|\\.DS_Store|\\.gitkeep|solvi-accepted\\.json))");
  private static final Pattern CASES =
      Pattern.compile("(?i)(.*[./])?(cases\\.(json|csv)|corpus\\.json)|.*\\.honesty\\.(json|csv)");
  private static final Pattern OF_A_TEST =
      Pattern.compile("L(org/junit|org/testng|net/jqwik|dev/solvi/junit)/");
  private static final Pattern OF_A_BEAN =
      Pattern.compile("org/springframework/(stereotype|context/annotation)/|TestConfiguration");
  private static final String CLASS = ".class";

  private final SortedMap<String, String> digests = new TreeMap<>();

  final OutsideNames names = new OutsideNames();

  private LogicFiles() {}

  static LogicFiles of(Path place) throws IOException {
    var files = new LogicFiles();
    visit(place, files::add);
    return files;
  }

  /**
   * Takes a folder of tests without its case files, and without the tests that nothing else names.
   *
   * @param settings may name a test, for its factory
   */
  static LogicFiles ofTests(Path folder, String settings) throws IOException {
    var contents = new HashMap<String, String>();
    visit(
        folder,
        (name, bytes) -> {
          if (!CASES.matcher(name).matches() && !CaseFiles.isNamedAsInTheTck(name)) {
            contents.merge(
                ownerOf(name),
                name.endsWith(CLASS) || isText(bytes) ? new String(bytes, ISO_8859_1) : "",
                String::concat);
          }
        });
    var tests = new HashSet<String>();
    var unread = new ArrayDeque<>(List.of(settings));
    contents.forEach(
        (owner, content) -> {
          if (OF_A_TEST.matcher(content).find() && !OF_A_BEAN.matcher(content).find()) {
            tests.add(owner);
          } else {
            unread.add(content);
          }
        });
    while (!unread.isEmpty() && !tests.isEmpty()) {
      String content = unread.remove().replace('.', '/');
      for (String test : tests.stream().filter(content::contains).toList()) {
        tests.remove(test);
        unread.add(requireNonNull(contents.get(test)));
      }
    }
    var files = new LogicFiles();
    visit(
        folder,
        (name, bytes) -> {
          if (contents.containsKey(ownerOf(name))
              && !(name.endsWith(CLASS) && tests.contains(ownerOf(name)))) {
            files.add(name, bytes);
          }
        });
    return files;
  }

  /** Returns the top-level class of a class file, and the name of any other. */
  private static String ownerOf(String name) {
    return name.replaceFirst("(\\$[^/]*)?\\.class$", "");
  }

  private static void visit(Path place, BiConsumer<String, byte[]> visitor) throws IOException {
    if (Files.isDirectory(place)) {
      try (Stream<Path> files = Files.walk(place, FileVisitOption.FOLLOW_LINKS)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          String name = place.relativize(file).toString().replace(File.separatorChar, '/');
          visitor.accept(name, Files.readAllBytes(file));
        }
      }
    } else if (Files.exists(place)) {
      try (var jar = new ZipFile(place.toFile())) {
        for (ZipEntry entry : jar.stream().filter(each -> !each.isDirectory()).toList()) {
          visitor.accept(entry.getName(), jar.getInputStream(entry).readAllBytes());
        }
      } catch (ZipException noJar) {
        visitor.accept("", Files.readAllBytes(place));
      }
    }
  }

  private void add(String name, byte[] bytes) {
    if (NO_LOGIC.matcher(name).matches()) {
      return;
    }
    String content = name.endsWith(CLASS) ? withoutLines(bytes) : content(bytes);
    if (!name.endsWith(CLASS)) {
      names.addResource(name, content);
    }
    digests.put(name, Sha256.of(RuleFiles.read(name, bytes).map(RuleFile::logic).orElse(content)));
  }

  /** Returns a file's bytes as a text, with the same line ends in every checkout. */
  static String content(byte[] bytes) {
    String content = new String(bytes, ISO_8859_1);
    return isText(bytes) ? content.replace("\r\n", "\n") : content;
  }

  private static boolean isText(byte[] bytes) {
    return IntStream.range(0, bytes.length).allMatch(i -> bytes[i] != 0);
  }

  /** The names of variables stay, since inputs are bound to parameters by them. */
  private String withoutLines(byte[] bytes) {
    try {
      ClassNode type = ClassTrees.read(bytes);
      type.sourceDebug = null;
      for (MethodNode method : type.methods) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
          if (instruction instanceof LineNumberNode) {
            method.instructions.remove(instruction);
          }
        }
      }
      String content = new String(ClassTrees.write(type), ISO_8859_1);
      names.addClass(type, content);
      return content;
    } catch (RuntimeException notUnderstood) {
      return new String(bytes, ISO_8859_1);
    }
  }

  /** Returns each file's name and digest; nothing if there are no files. */
  String listing() {
    return digests.isEmpty() ? "" : digests.toString();
  }
}
