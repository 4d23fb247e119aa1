package dev.solvi.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** User's code that misbehaves on request. It runs in the fork. */
public final class Unruly {
  static final String PID_FILE = "fork.pid";

  private static Object[] hoard;

  /** Answers "done", if the deed lets it. */
  public String act(String deed) throws IOException {
    switch (deed) {
      case "behave" -> {}
      case "exit" -> System.exit(0);
      case "halt" -> Runtime.getRuntime().halt(0);
      case "end as if killed" -> Runtime.getRuntime().halt(137);
      case "loop" -> loop();
      case "fill the heap" -> fillTheHeap();
      case "hoard the heap" -> hoardTheHeap();
      case "recurse" -> act(deed);
      case "print" -> print();
      case "leave a thread" -> new Thread(Unruly::sleep).start();
      case "wait" -> {
        Files.writeString(Path.of(PID_FILE), ProcessHandle.current().pid() + "\n");
        sleep();
      }
      default -> throw new IllegalArgumentException(deed);
    }
    return "done";
  }

  /** An {@code instance} that never comes to be. */
  public static Unruly exitWhileSettingUp() {
    System.exit(3);
    return new Unruly();
  }

  private static void loop() {
    while (true) {
      Thread.onSpinWait();
    }
  }

  private static void sleep() {
    while (true) {
      LockSupport.park();
    }
  }

  private static void fillTheHeap() {
    Object[] chain = {};
    while (chain.length < 3) {
      chain = new Object[] {chain, new long[1024]};
    }
  }

  /** In the smallest pieces, so that nothing is left for whoever handles the error. */
  private static void hoardTheHeap() {
    while (true) {
      hoard = new Object[] {hoard};
    }
  }

  private static void print() throws IOException {
    System.out.println("{\"ok\": false} through System.out");
    System.err.println("through System.err");
    new FileOutputStream(FileDescriptor.out).write("\0through the descriptor".getBytes(UTF_8));
  }
}
