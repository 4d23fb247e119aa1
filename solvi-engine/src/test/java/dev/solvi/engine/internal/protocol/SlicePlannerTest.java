package dev.solvi.engine.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.files.BaselineFile;
import dev.solvi.engine.internal.files.BaselineFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SlicePlannerTest {
  @Test
  void everyFileIsInOneRunWithAllItsStripes() {
    var random = new Random(1);
    for (int round = 0; round < 200; round++) {
      List<BaselineFile> files =
          random
              .longs(random.nextInt(1, 30), 0, 6)
              .mapToObj(digits -> file(random.nextLong((long) Math.pow(10, (double) digits))))
              .toList();
      int wanted = random.nextInt(1, 40);

      List<Slice> slices =
          SlicePlanner.ofFiles(
              new BaselineFiles(false, files, List.of()), SlicePlannerTest::size, wanted);

      var listed = new ArrayList<BaselineFile>();
      int stripesLeft = 0;
      for (int i = 0; i < slices.size(); i++) {
        Slice slice = slices.get(i);
        assertThat(List.of(slice.number(), slice.of())).containsExactly(i + 1, slices.size());
        if (stripesLeft == 0) {
          assertThat(slice.files().before()).isEqualTo(listed.size());
          listed.addAll(slice.files().listed().files());
          stripesLeft = slice.stripe().of();
        }
        assertThat(slice.stripe().number()).isEqualTo(slice.stripe().of() - --stripesLeft);
      }
      assertThat(stripesLeft).isZero();
      assertThat(listed).isEqualTo(files);
    }
  }

  @Test
  void aStoreIsCutMostFinelyWhereTheFiltersLeaveWork() {
    var lastWeek = new Slice.Range(980_000_001, 1_000_000_000);

    List<Slice> slices = SlicePlanner.ofAStore(new Slice.Range(1, 1_000_000_000), lastWeek, 100);

    assertThat(slices)
        .filteredOn(slice -> slice.records().last() >= lastWeek.first())
        .hasSizeBetween(90, 105);
    assertThat(slices).hasSizeLessThanOrEqualTo(200);
    for (int i = 1; i < slices.size(); i++) {
      assertThat(slices.get(i).records().first())
          .isEqualTo(slices.get(i - 1).records().last() + 1)
          .matches(first -> first % Slice.BLOCK == 0);
    }
  }

  private static BaselineFile file(long size) {
    return new BaselineFile(Path.of("" + size), null, List.of(), Map.of(), "csv", size == 0, "");
  }

  private static long size(BaselineFile file) {
    return Long.parseLong(file.path().toString());
  }
}
