package dev.solvi.spark.internal;

import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SplitDiff;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;

/** What the tasks of one round do with their slices. */
sealed interface SliceWork extends Serializable {
  /** Returns a {@link TaskReply}. */
  byte[] doWith(Slice slice, StepFork fork) throws IOException;

  /** Re-runs a slice, with the answers of all surveys so far. */
  record Tallying(SharedFiles answers) implements SliceWork {
    @Override
    public byte[] doWith(Slice slice, StepFork fork) throws IOException {
      Path output = fork.scratch().path().resolve("output");
      Path questions = fork.scratch().path().resolve("questions");
      var surveys = new SplitDiff.Surveys(answers.copyTo(fork.scratch()), questions);
      Path written = fork.run(new SplitDiff.Tally(slice, output, surveys), output, questions);
      return (written.equals(output) ? TaskReply.OUTPUT : TaskReply.QUESTIONS).with(written);
    }
  }

  /** Reads a slice for its part of the answers. */
  record Surveying(SharedFiles questions) implements SliceWork {
    @Override
    public byte[] doWith(Slice slice, StepFork fork) throws IOException {
      Path output = fork.scratch().path().resolve("output");
      var step = new SplitDiff.Survey(slice, questions.copyTo(fork.scratch()), output);
      return TaskReply.OUTPUT.with(fork.run(step, output));
    }
  }
}
