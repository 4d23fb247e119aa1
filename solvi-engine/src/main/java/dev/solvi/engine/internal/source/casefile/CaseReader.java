package dev.solvi.engine.internal.source.casefile;

import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.source.json.JsonMembers;
import dev.solvi.internal.json.JsonException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads the cases of a file that has passed its {@link CaseFileScanner}, one at a time. A badly
 * written case comes with its flaws and does not stop the rest.
 */
public final class CaseReader implements AutoCloseable {
  /** Gives the subject's types. It is asked once at most, when a CSV row is first wanted. */
  public interface Typing {
    CaseTypes types() throws CaseFileException;
  }

  private final CaseSource source;
  private final CaseFileHeader header;
  private final Predicate<String> wanted;
  private final Map<String, Integer> lineByName = new HashMap<>();
  private int index;

  /** Reads the cases of a subject that has no Java types, such as a service. */
  public CaseReader(Path file, CaseFileHeader header) throws CaseFileException {
    this(file, header, name -> true, () -> CaseTypes.UNKNOWN);
  }

  /** Reads the cases with the wanted names in full, and of the others at least name and place. */
  public CaseReader(Path file, CaseFileHeader header, Predicate<String> wanted, Typing typing)
      throws CaseFileException {
    this.header = header;
    this.wanted = wanted;
    try {
      source = CaseFileScanner.formatOf(file).open(file, typing);
    } catch (IOException | JsonException e) {
      throw CaseFileException.of(e);
    }
  }

  /** Returns a reader of which only each case's name and place are of use. */
  public static CaseReader listing(Path file, CaseFileHeader header) throws CaseFileException {
    return new CaseReader(file, header, name -> false, () -> CaseTypes.UNKNOWN);
  }

  /** Returns the next case, or null after the last. */
  public @Nullable Example next() throws CaseFileException {
    try {
      JsonMembers members = source.next();
      return members == null ? null : named(index++, members);
    } catch (IOException | JsonException e) {
      throw CaseFileException.of(e);
    }
  }

  private Example named(int index, JsonMembers members) throws IOException, CaseFileException {
    int line = members.line();
    String written = members.find("name", JsonMembers::text);
    String name = written != null ? written : "case " + (index + 1);
    Integer first = lineByName.putIfAbsent(name, line);
    if (first != null) {
      members.flaw("name", "the case at line " + first + " has this name too");
      name += " (case " + (index + 1) + ")";
    }
    if (wanted.test(name)) {
      source.complete(members);
    }
    return CaseEntryParser.read(index, line, name, members, header);
  }

  @Override
  public void close() throws CaseFileException {
    try {
      source.close();
    } catch (IOException | JsonException e) {
      throw CaseFileException.of(e);
    }
  }
}
