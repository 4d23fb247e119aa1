package dev.solvi.engine.internal.protocol;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Writes the jar that {@code -javaagent} needs, wherever the engine's own classes are. */
public final class AgentJar {
  public static final String MAIN_CLASS = "dev.solvi.engine.internal.agent.AgentMain";

  private AgentJar() {}

  public static Path write(Path jar) throws IOException {
    var manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.putValue("Premain-Class", MAIN_CLASS);
    attributes.putValue("Agent-Class", MAIN_CLASS);
    attributes.putValue("Can-Retransform-Classes", "true");
    String file = MAIN_CLASS.replace('.', '/') + ".class";
    try (var out = new JarOutputStream(Files.newOutputStream(jar), manifest);
        InputStream code = requireNonNull(AgentJar.class.getResourceAsStream("/" + file))) {
      out.putNextEntry(new JarEntry(file));
      code.transferTo(out);
    }
    return jar;
  }
}
