package dev.solvi.engine.internal.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class JvmAgentTest {
  @Test
  void aJvmThatStartedWithoutTheAgentShowsATransformerItsLoadedClasses() {
    Set<Class<?>> seen = ConcurrentHashMap.newKeySet();
    var transformer =
        new ClassFileTransformer() {
          @Override
          public byte @Nullable [] transform(
              ClassLoader loader,
              String name,
              @Nullable Class<?> loaded,
              ProtectionDomain domain,
              byte[] bytes) {
            if (loaded != null) {
              seen.add(loaded);
            }
            return null;
          }
        };

    assertThat(JvmAgent.install(transformer, JvmAgentTest.class::equals)).isTrue();
    JvmAgent.get().orElseThrow().removeTransformer(transformer);

    assertThat(seen).contains(JvmAgentTest.class);
  }
}
