package dev.solvi.junit.internal;

import dev.solvi.engine.internal.worker.LocalRun;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.ClassSource;

/** The marker class. Surefire counts only tests that have a class above them. */
final class MarkerNode extends AbstractTestDescriptor {
  static final String SEGMENT = "class";

  private final Class<?> type;
  private final @Nullable LocalRun localRun;

  /** Without a run, it holds only tests whose results are known. */
  MarkerNode(UniqueId engine, Class<?> type, @Nullable LocalRun localRun) {
    super(engine.append(SEGMENT, type.getName()), type.getSimpleName(), ClassSource.from(type));
    this.type = type;
    this.localRun = localRun;
  }

  Class<?> markerClass() {
    return type;
  }

  @Nullable LocalRun localRun() {
    return localRun;
  }

  /** Returns the tests that are still selected, in order. */
  List<TestNode> leaves() {
    return getDescendants().stream()
        .filter(TestNode.class::isInstance)
        .map(TestNode.class::cast)
        .toList();
  }

  /** Adds a test that fails, since a container that fails is easily overlooked. */
  void addFailure(String name, String message) {
    addChild(
        new TestNode(
            getUniqueId().append("check", name), type, name, name, new TestNode.Broken(message)));
  }

  @Override
  public Type getType() {
    return Type.CONTAINER;
  }

  @Override
  public String getLegacyReportingName() {
    return type.getName();
  }
}
