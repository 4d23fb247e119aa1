package dev.solvi.engine.internal.agent;

import dev.solvi.engine.internal.classloading.ProjectClassLoader;
import dev.solvi.engine.internal.time.TimeCallRewriter;
import java.lang.instrument.ClassFileTransformer;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rewrites the project's classes on the class path. Its second copies see to their own. */
final class TimeTransformer implements ClassFileTransformer {
  private final ProjectCode project;

  TimeTransformer(ProjectCode project) {
    this.project = project;
  }

  boolean appliesTo(Class<?> type) {
    return appliesTo(
        type.getClassLoader(), type.getName().replace('.', '/'), type.getProtectionDomain());
  }

  private boolean appliesTo(
      @Nullable ClassLoader loader, String name, @Nullable ProtectionDomain domain) {
    CodeSource source = domain == null ? null : domain.getCodeSource();
    return loader != null
        && source != null
        // Before any class is needed, since this is also asked about the ones that it uses.
        && !name.startsWith("dev/solvi/engine/")
        && !(loader instanceof ProjectClassLoader)
        && project.has(name + ".class", String.valueOf(source.getLocation()))
        && seesTheHooks(loader);
  }

  private static boolean seesTheHooks(ClassLoader loader) {
    try {
      return Class.forName(TimeCallRewriter.class.getName(), false, loader)
          == TimeCallRewriter.class;
    } catch (ClassNotFoundException isolated) {
      return false;
    }
  }

  @Override
  public byte @Nullable [] transform(
      Module module,
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> loaded,
      @Nullable ProtectionDomain domain,
      byte[] code) {
    if (name == null || !appliesTo(loader, name, domain)) {
      return null;
    }
    byte[] rewritten = TimeCallRewriter.rewritten(code);
    if (rewritten == code) {
      return null;
    }
    Module engine = TimeCallRewriter.class.getModule();
    if (!module.canRead(engine)) {
      JvmAgent.ifPresent()
          .orElseThrow()
          .redefineModule(module, Set.of(engine), Map.of(), Map.of(), Set.of(), Map.of());
    }
    return rewritten;
  }
}
