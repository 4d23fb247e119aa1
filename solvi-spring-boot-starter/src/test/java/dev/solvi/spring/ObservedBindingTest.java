package dev.solvi.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.live.ReadHooks;
import dev.solvi.engine.internal.live.ReadListener;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.StandardEnvironment;

/** A tally must know what Spring Boot looks for among the variables, also if it finds nothing. */
class ObservedBindingTest implements ReadListener {
  private final Set<String> settings = ConcurrentHashMap.newKeySet();

  @Test
  void aSettingThatNoVariableHasIsReported() {
    assertThat(ReadHooks.add(this)).isTrue();
    try {
      Binder binder = Binder.get(new StandardEnvironment());
      assertThat(binder.bind("shop.free-from", Integer.class).isBound()).isFalse();
      assertThat(binder.bind("zones", Bindable.mapOf(String.class, String.class)).isBound())
          .isFalse();
    } finally {
      ReadHooks.remove(this);
    }

    assertThat(settings).contains("shop.free-from", "zones");
  }

  @Override
  public void setting(String name) {
    settings.add(name);
  }

  @Override
  public void variable(String name) {}

  @Override
  public void allVariables() {}

  @Override
  public void file(Path path) {}

  @Override
  public void listing(Path folder) {}

  @Override
  public void written(Path path) {}
}
