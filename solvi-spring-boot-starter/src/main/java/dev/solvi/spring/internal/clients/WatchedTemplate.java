package dev.solvi.spring.internal.clients;

import dev.solvi.internal.calls.CurrentCalls;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.AbstractJdbcInsert;
import org.springframework.jdbc.support.JdbcAccessor;
import org.springframework.util.ReflectionUtils;

/**
 * Takes a plain {@code JdbcTemplate}'s place in production. Only its own statements in a decision
 * go through the watched data source; the application still gets the real one, which it may cast.
 */
final class WatchedTemplate extends JdbcTemplate {
  private static final StackWalker CALLERS =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private final WatchedClient client;
  private volatile @Nullable WatchedDataSource watched;

  WatchedTemplate(WatchedClient client, JdbcTemplate original) {
    this.client = client;
    ReflectionUtils.shallowCopyFieldState(original, this);
  }

  WatchedClient client() {
    return client;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public @Nullable DataSource getDataSource() {
    DataSource real = super.getDataSource();
    // This must not change between the taking of a connection and its release.
    if (real == null || !(WatchedClient.inADecision() || CurrentCalls.isOnAWorker())) {
      return real;
    }
    Class<?> caller = CALLERS.getCallerClass();
    if (caller != JdbcTemplate.class
        && caller != JdbcAccessor.class
        && caller != AbstractJdbcInsert.class) {
      return real;
    }
    // A transaction knows its connection by the data source, so that has to stay one object.
    WatchedDataSource known = watched;
    return known != null && known.getTargetDataSource() == real ? known : watch(real);
  }

  @SuppressWarnings("ReferenceEquality")
  private synchronized WatchedDataSource watch(DataSource real) {
    WatchedDataSource known = watched;
    if (known == null || known.getTargetDataSource() != real) {
      known = new WatchedDataSource(client, real);
      watched = known;
    }
    return known;
  }
}
