package dev.solvi.engine.internal.live;

/** What a hook reports, and with which object. */
enum HookEvent {
  /** A socket or a client, which is about to connect or to be asked. */
  CONNECT,
  /** A connection that is about to be written to. */
  WRITE,
  /** A socket whose datagram is about to be sent. */
  SEND,
  READ,
  /** The channel that a file is about to be sent to, without a call of its own. */
  TRANSFER,
  /** The host name that is about to be resolved. */
  LOOK_UP,
  /** The address whose name is about to be asked for. */
  LOOK_UP_ADDRESS,
  START_PROCESS,
  /** The URL of a database that is about to be opened, or its pool, connection or statement. */
  USE_DATABASE,
  THREAD_STARTS,
  TASK_HANDED_OVER,
  FUTURE_STARTED,
  TASK_TAKEN,
  TASK_ENDED;

  /** Whether an effect would go unnoticed without this hook. */
  boolean isAnEffect() {
    return compareTo(THREAD_STARTS) < 0;
  }
}
