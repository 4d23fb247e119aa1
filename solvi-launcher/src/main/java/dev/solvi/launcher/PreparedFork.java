package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.GoalResult;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** All that it takes to start a module's fork, for its request's goal or for a step of that. */
record PreparedFork(Jvm jvm, List<Path> classPath, Request request) {
  GoalResult run(Request.Goal goal, Path log, Consumer<String> progress) throws IOException {
    return new Fork(
            jvm.tunedFor(goal), classPath, request.with(goal, request.properties()), progress)
        .run(log);
  }
}
