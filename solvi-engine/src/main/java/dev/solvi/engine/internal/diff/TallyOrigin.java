package dev.solvi.engine.internal.diff;

import dev.solvi.engine.internal.diff.logic.LogicDigest;
import dev.solvi.engine.internal.files.FileGlob;
import dev.solvi.engine.internal.protocol.Request;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.internal.json.Sha256;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a tally was made with. Only tallies that agree in all of it with their merge add up to a
 * diff; one that is left over from an earlier commit could pass a change.
 *
 * @param digests by the words that complete "it was made with"
 */
record TallyOrigin(Map<String, String> digests) {
  static TallyOrigin of(DiffSetup setup, AcceptFile acceptFile, LogicDigest logic)
      throws IOException {
    Request.Diff diff = setup.request();
    SourceSpec source = diff.baseline();
    var parts = new LinkedHashMap<String, Object>();
    parts.put("another baseline", withoutItsFolder(setup.baselineName()));
    parts.put("other classes or resources", logic.ofTheModule());
    parts.put("other libraries", logic.ofTheLibraries());
    parts.put("another release of Java", Runtime.version().feature());
    parts.put("another solvi.against", logic.ofTheEarlierBuild());
    parts.put("another " + AcceptFile.NAME, acceptFile);
    parts.put("other subjects", setup.candidates());
    logic.surroundings().forEach((words, value) -> parts.put("another " + words, value));
    parts.put("other filters", diff.selection().conditions());
    parts.put("another solvi.ignore", diff.limits().ignored());
    parts.put("another solvi.confidenceTolerance", diff.limits().confidenceTolerance());
    parts.put("another solvi.checkChain", diff.limits().checkChain());
    parts.put("another solvi.showValues", diff.showValues());
    parts.put("another solvi.renamed or defaults", diff.refactorings());
    parts.put("another solvi.watch, reads or writes", setup.context().layout().boundary());
    parts.put("another solvi.by, sum, favourable, truth or limits", diff.impact());
    parts.put(
        "other settings for reading the baseline",
        Arrays.asList(
            source.statePointer(),
            source.answersPointer(),
            source.timePointer(),
            source.decimal(),
            source.dateOrder(),
            source.timeColumn(),
            source.encoding()));
    var digests = new LinkedHashMap<String, String>();
    parts.forEach((words, part) -> digests.put(words, Sha256.of(part.toString())));
    return new TallyOrigin(digests);
  }

  /**
   * The folder that a file, a folder or a glob's folder lies in differs from machine to machine.
   */
  private static String withoutItsFolder(String baseline) {
    if (SourceSpec.isUrl(baseline)) {
      return baseline;
    }
    FileGlob glob = FileGlob.in(baseline);
    Path above = (glob == null ? Path.of(baseline) : glob.folder()).getParent();
    return above == null ? baseline : baseline.substring(above.toString().length());
  }

  /** Returns the words for the first thing in which another differs. */
  Optional<String> differenceOf(TallyOrigin other) {
    return Stream.concat(digests.keySet().stream(), other.digests.keySet().stream())
        .filter(words -> !Objects.equals(digests.get(words), other.digests.get(words)))
        .findFirst();
  }
}
