package dev.solvi.maven.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.solvi.maven.architecture.fixture.internal.cases.Feature;
import dev.solvi.maven.architecture.fixture.internal.fuzz.NosyFeature;
import dev.solvi.maven.architecture.fixture.internal.report.Ground;
import dev.solvi.maven.architecture.fixture.internal.worker.Top;
import java.util.List;
import org.junit.jupiter.api.Test;

class FloorsTest {
  @Test
  void importsThatRunDownwardsAreAllowed() {
    assertThat(violations(Top.class, Feature.class, Ground.class)).isEmpty();
  }

  @Test
  void aFeatureMayImportNeitherAnotherFeatureNorTheTopFloor() {
    assertThat(violations(NosyFeature.class))
        .anyMatch(violation -> violation.contains(Feature.class.getName()))
        .anyMatch(violation -> violation.contains(Top.class.getName()));
  }

  @Test
  void theGroundFloorMayNotImportAFeature() {
    assertThat(violations(Ground.Climbing.class))
        .anyMatch(violation -> violation.contains(Feature.class.getName()));
  }

  private static List<String> violations(Class<?>... classes) {
    return Floors.of(FloorsTest.class.getPackageName() + ".fixture")
        .evaluate(new ClassFileImporter().importClasses(classes))
        .getFailureReport()
        .getDetails();
  }
}
