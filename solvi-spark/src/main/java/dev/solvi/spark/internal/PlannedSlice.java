package dev.solvi.spark.internal;

import static java.util.Objects.requireNonNull;

import dev.solvi.engine.internal.files.BaselineFile;
import dev.solvi.engine.internal.files.BaselineFiles;
import dev.solvi.engine.internal.files.FileFormats;
import dev.solvi.engine.internal.protocol.Slice;
import dev.solvi.engine.internal.protocol.SourceSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * A slice with what the driver saw of its files.
 *
 * @param stamps one for each listed file, or for the file of a store; none for a database
 */
record PlannedSlice(Slice slice, List<FileStamp> stamps) {
  /** Returns the slice with files that a fork on this machine can open. */
  Slice readableHere(String baseline, Configuration hadoop, PrivateFolder scratch)
      throws IOException {
    var here = new ArrayList<Path>();
    for (FileStamp stamp : stamps) {
      here.add(
          SourceSpec.isOnHadoop(baseline)
              ? copy(baseline, here.size(), hadoop, scratch)
              : inPlace(baseline, stamp));
    }
    Slice.ListedFiles listed = slice.files();
    if (listed == null) {
      return slice;
    }
    var files = new ArrayList<BaselineFile>();
    for (BaselineFile file : listed.listed().files()) {
      files.add(file.readFrom(here.get(files.size())));
    }
    if (SourceSpec.isOnHadoop(baseline) && files.stream().anyMatch(PlannedSlice::isAStore)) {
      throw new DiffStopped(
          baseline
              + " holds a store, and Hadoop reads only logs and exports for solvi. Use a PostgreSQL"
              + " store, or the plain path of a JSON Lines store that all workers see");
    }
    var moved = new BaselineFiles(listed.listed().isSingle(), files, listed.listed().markers());
    return new Slice(
        slice.number(),
        slice.of(),
        slice.records(),
        slice.inTime(),
        new Slice.ListedFiles(listed.before(), moved),
        slice.stripe());
  }

  private static boolean isAStore(BaselineFile file) {
    return FileFormats.isAStore(file.format()) || FileFormats.isAPythonStore(file.format());
  }

  /** The copy keeps the file's name, which tells its format. */
  private Path copy(String baseline, int index, Configuration hadoop, PrivateFolder scratch)
      throws IOException {
    List<String> names = requireNonNull(slice.files()).listed().files().get(index).names();
    Path copy = scratch.folder("baseline/" + index).resolve(names.get(names.size() - 1));
    if (!HadoopFiles.copy(stamps.get(index), copy, hadoop)) {
      throw notTheSame(baseline);
    }
    return copy;
  }

  private static Path inPlace(String baseline, FileStamp stamp) throws IOException {
    Path file = Path.of(stamp.place());
    if (!Files.isReadable(file) || !FileStamp.of(file).equals(stamp)) {
      throw notTheSame(baseline);
    }
    return file;
  }

  private static DiffStopped notTheSame(String baseline) {
    return new DiffStopped(
        "a worker does not see the files that the driver listed in "
            + baseline
            + ". They must not change during a diff, and must be on HDFS, in an object store, or at"
            + " the same path on every worker");
  }
}
