package dev.solvi.engine.internal.live;

import dev.solvi.engine.internal.live.EffectJudge.Ruling;
import dev.solvi.engine.internal.live.LiveEffect.Kind;
import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.channels.NetworkChannel;
import java.sql.SQLNonTransientException;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Is called by every hook. It refuses an effect with the exception that its caller expects of a
 * failure, so that pools and clients clean up as they always do.
 */
final class HookListener implements ObjIntConsumer<@Nullable Object> {
  private static final String REFUSAL =
      "solvi keeps recorded and generated inputs from live systems; " + LiveEffect.ADVICE;

  private static final HookEvent[] EVENTS = HookEvent.values();

  /** Set while this thread is in the listener, whose own calls may pass hooks. */
  private static final ThreadLocal<@Nullable Boolean> BUSY = new ThreadLocal<>();

  /** What was refused may lie in a buffer still, and would go out with the next write. */
  private final Map<Object, Boolean> spoiltConnections =
      Collections.synchronizedMap(new WeakHashMap<>());

  @Override
  public void accept(@Nullable Object subject, int ordinal) {
    HookEvent event = EVENTS[ordinal];
    if (event == HookEvent.TASK_ENDED) {
      HandedOverWork.taskEnded();
    } else if (subject != null && BUSY.get() == null) {
      BUSY.set(true);
      try {
        handle(event, subject);
      } catch (Exception e) {
        HookListener.<RuntimeException>rethrow(e);
      } finally {
        BUSY.set(null);
      }
    }
  }

  private void handle(HookEvent event, Object subject) throws Exception {
    if (event == HookEvent.WRITE && spoiltConnections.containsKey(subject)) {
      if (EffectJudge.mayObject()) {
        check(Kind.SOCKET, false, SocketException::new);
      }
      throw new SocketException(REFUSAL);
    }
    if (event.isAnEffect() && !EffectJudge.mayObject()) {
      return;
    }
    switch (event) {
      case CONNECT, SEND -> check(Kind.SOCKET, false, SocketException::new);
      case WRITE -> checkWrite(subject);
      case TRANSFER -> {
        if (subject instanceof NetworkChannel) {
          checkWrite(subject);
        }
      }
      case READ -> check(Kind.SOCKET, true, SocketException::new);
      case LOOK_UP -> {
        if (!"localhost".equalsIgnoreCase((String) subject)
            && !CallStack.here(null).isLookingUpAnAddress()) {
          check(Kind.HOST_NAME, false, UnknownHostException::new);
        }
      }
      case LOOK_UP_ADDRESS -> {
        var address = (InetAddress) subject;
        if (!address.isLoopbackAddress() && NetworkInterface.getByInetAddress(address) == null) {
          check(Kind.HOST_NAME, false, IllegalStateException::new);
        }
      }
      case START_PROCESS -> check(Kind.PROCESS, false, IOException::new);
      case USE_DATABASE -> {
        if (Databases.isLive(subject)) {
          check(Kind.DATABASE, false, SQLNonTransientException::new);
        }
      }
      case THREAD_STARTS -> HandedOverWork.threadStarts((Thread) subject);
      case TASK_HANDED_OVER -> HandedOverWork.taskHandedOver(subject);
      case FUTURE_STARTED -> HandedOverWork.futureStarted((Future<?>) subject);
      case TASK_TAKEN -> HandedOverWork.taskTaken(subject);
      case TASK_ENDED -> HandedOverWork.taskEnded();
    }
  }

  private void checkWrite(Object connection) throws Exception {
    Ruling ruling = EffectJudge.judge(Kind.SOCKET, false);
    if (ruling == Ruling.REFUSED || ruling == Ruling.ABORTED) {
      spoiltConnections.put(connection, true);
    }
    enforce(ruling, SocketException::new);
  }

  private static void check(Kind kind, boolean receiving, Function<String, Exception> refusal)
      throws Exception {
    enforce(EffectJudge.judge(kind, receiving), refusal);
  }

  private static void enforce(Ruling ruling, Function<String, Exception> refusal) throws Exception {
    if (ruling == Ruling.ABORTED) {
      throw new Error(REFUSAL);
    } else if (ruling != Ruling.ALLOWED) {
      throw refusal.apply(REFUSAL);
    }
  }

  @SuppressWarnings("unchecked") // the hooked method declares it, and the hook's interface cannot
  private static <E extends Exception> void rethrow(Exception e) throws E {
    throw (E) e;
  }
}
