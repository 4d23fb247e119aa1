package dev.solvi.junit.internal;

import java.nio.file.Path;
import java.util.List;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.FileSource;

/** A case file. */
final class FileNode extends AbstractTestDescriptor {
  private final Path file;

  FileNode(UniqueId id, String name, Path file) {
    super(id, name, FileSource.from(file.toFile()));
    this.file = file;
  }

  Path file() {
    return file;
  }

  List<TestNode> leaves() {
    return getChildren().stream().map(TestNode.class::cast).toList();
  }

  @Override
  public Type getType() {
    return Type.CONTAINER;
  }
}
