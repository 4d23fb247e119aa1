package dev.solvi.bench.causes;

import dev.solvi.bench.harness.MavenProject;
import dev.solvi.bench.service.LiveService;
import dev.solvi.engine.internal.protocol.SubjectName;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The loan service, with a store of what it has decided when it was really run. */
final class RecordedService {
  private static final int DECISIONS = 200;

  private RecordedService() {}

  static MutatedClass of(String name) throws IOException, InterruptedException {
    Path example = Path.of("../examples/loan-service").toAbsolutePath().normalize();
    MavenProject project = MavenProject.copyOf(name, example);
    project.mvn(List.of("package"));
    try (var service = new LiveService(project)) {
      service.start(true);
      service.apply(1, DECISIONS);
    }
    var libraries = new ArrayList<Path>();
    try (FileSystem jar = FileSystems.newFileSystem(project.file("target/loan-service.jar"))) {
      for (Path library : MutatedClass.filesIn(jar.getPath("BOOT-INF/lib"))) {
        libraries.add(Files.copy(library, project.file("lib/" + library.getFileName())));
      }
    }
    var subject = new SubjectName(SubjectName.Kind.METHOD, "com.acme.lending.LoanService#decide");
    return new MutatedClass(example, subject, project.file("prod.db"), libraries);
  }
}
