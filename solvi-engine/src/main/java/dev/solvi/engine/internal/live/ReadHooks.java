package dev.solvi.engine.internal.live;

import dev.solvi.engine.internal.agent.JvmAgent;
import dev.solvi.engine.internal.live.ReadSite.Event;
import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Tells listeners which variables and files are asked for. The hooks are put in for the first
 * listener, so a JVM that has none pays nothing.
 */
public final class ReadHooks {
  private static final List<ReadListener> LISTENERS = new CopyOnWriteArrayList<>();

  /** Set while this thread is in a listener, whose own calls may pass hooks. */
  private static final ThreadLocal<@Nullable Boolean> BUSY = new ThreadLocal<>();

  /** Spring Boot knows the environment by its identity. */
  private static final Map<String, String> ENVIRONMENT = new ObservedEnvironment(System.getenv());

  private static @Nullable Boolean installed;

  private ReadHooks() {}

  /** Adds a listener, or returns false if this JVM cannot be observed. */
  public static synchronized boolean add(ReadListener listener) {
    if (installed == null) {
      installed = install();
    }
    return installed && LISTENERS.add(listener);
  }

  public static void remove(ReadListener listener) {
    LISTENERS.remove(listener);
  }

  private static boolean install() {
    try {
      Instrumentation jvm = JvmAgent.get().orElseThrow();
      var functions = new HashMap<String, BiFunction<Object, Object, Object>>();
      for (Event event : Event.values()) {
        functions.put(event.name(), (subject, options) -> hooked(event, subject, options));
      }
      String holder = HookHolder.nameFor(ReadHooks.class);
      HookHolder.define(jvm, holder, ReadHookInserter.LISTENER, functions);
      Map<Class<?>, List<ReadSite>> sites = ReadSite.ofTheJdk();
      var inserter = new ReadHookInserter(holder, sites);
      JvmAgent.addTransformer(jvm, inserter);
      jvm.retransformClasses(sites.keySet().toArray(new Class<?>[0]));
      JvmAgent.retransform(
          type -> ReadSite.OF_LIBRARIES.containsKey(type.getName().replace('.', '/')));
      return inserter.hasHookedAll();
    } catch (ReflectiveOperationException
        | UnmodifiableClassException
        | RuntimeException
        | LinkageError e) {
      return false;
    }
  }

  private static Object hooked(Event event, Object subject, @Nullable Object options) {
    if (event == Event.ENVIRONMENT) {
      return ENVIRONMENT;
    }
    report(event == Event.CHANNEL ? ofAChannel(options) : event, subject);
    return subject;
  }

  private static Event ofAChannel(@Nullable Object options) {
    return options instanceof Set<?> all
            && !all.contains(StandardOpenOption.READ)
            && (all.contains(StandardOpenOption.WRITE) || all.contains(StandardOpenOption.APPEND))
        ? Event.WRITTEN
        : Event.FILE;
  }

  /** A hook may be reached while any class is being loaded, so this needs no class of its own. */
  private static void report(Event event, @Nullable Object subject) {
    if (subject == null || LISTENERS.isEmpty() || BUSY.get() != null) {
      return;
    }
    BUSY.set(true);
    try {
      for (ReadListener listener : LISTENERS) {
        if (event == Event.ENVIRONMENT) {
          listener.allVariables();
        } else if (event == Event.VARIABLE) {
          listener.variable(subject.toString());
        } else if (event == Event.SETTING) {
          listener.setting(subject.toString());
        } else if (event == Event.DATABASE) {
          listener.file(Path.of(subject.toString().replaceAll("^file:|\\?.*", "")));
        } else {
          reportAFile(listener, event, subject);
        }
      }
    } catch (InvalidPathException ignored) {
      // No machine has such a file.
    } finally {
      BUSY.set(null);
    }
  }

  private static void reportAFile(ReadListener listener, Event event, Object subject) {
    Path path =
        subject instanceof Path given
            ? given
            : Path.of(subject instanceof File file ? file.getPath() : subject.toString());
    if (!path.getFileSystem().equals(FileSystems.getDefault())) {
      return;
    }
    if (event == Event.WRITTEN) {
      listener.written(path);
    } else if (event == Event.LISTING) {
      listener.listing(path);
    } else {
      listener.file(path);
    }
  }

  /** The JDK's own map keeps its views, so hooks in it would see only who first goes through it. */
  private static final class ObservedEnvironment extends AbstractMap<String, String> {
    private final Map<String, String> variables;

    ObservedEnvironment(Map<String, String> variables) {
      this.variables = variables;
    }

    @Override
    public @Nullable String get(Object name) {
      report(Event.VARIABLE, name);
      return variables.get(name);
    }

    @Override
    public boolean containsKey(Object name) {
      return get(name) != null;
    }

    @Override
    public int size() {
      return variables.size();
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
      report(Event.ENVIRONMENT, variables);
      return variables.entrySet();
    }
  }
}
