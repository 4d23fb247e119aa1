package dev.solvi.junit.internal;

import dev.solvi.engine.internal.report.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.MethodSource;

/**
 * One test. It poses as a method of the marker, because Surefire 3.5.3 drops a test whose source is
 * a file, failing or not, and because {@code -Dtest} selects by a method's name.
 */
final class TestNode extends AbstractTestDescriptor {
  private static final Set<TestTag> TAGS = Set.of(TestTag.create("solvi"));

  /** What running it means. */
  sealed interface Work {}

  record OneCase(int index, String name) implements Work {}

  record Corpus(Path file) implements Work {}

  /** Fuzzes the files that have a case to run. */
  record Fuzzing(List<Path> files) implements Work {}

  record Broken(String message) implements Work {}

  record Skipped(String reason) implements Work {}

  private final String fullName;
  private final Work work;

  /** The full name is unique in the marker: reports take two tests of one name for reruns. */
  TestNode(UniqueId id, Class<?> marker, String name, String fullName, Work work) {
    super(id, Text.printable(name), MethodSource.from(marker.getName(), Text.printable(fullName)));
    this.fullName = Text.printable(fullName);
    this.work = work;
  }

  Work work() {
    return work;
  }

  @Override
  public Type getType() {
    return Type.TEST;
  }

  @Override
  public Set<TestTag> getTags() {
    return TAGS;
  }

  @Override
  public String getLegacyReportingName() {
    return fullName;
  }
}
