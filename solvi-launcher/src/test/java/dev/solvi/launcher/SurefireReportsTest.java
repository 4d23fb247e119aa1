package dev.solvi.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.files.ModuleLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SurefireReportsTest {
  @TempDir Path module;
  private final List<String> warnings = new ArrayList<>();

  private List<String> failures(String file, String xml) throws IOException {
    Path classes = Files.createDirectories(module.resolve("test-classes/acme"));
    Files.write(classes.resolve("PriceTest.class"), new byte[0]);
    var layout =
        new ModuleLayout("shop", module, module, List.of(), List.of(classes.getParent()), module);
    Files.writeString(Files.createDirectories(layout.xmlReports()).resolve(file), xml);
    return SurefireReports.failures(layout, "the tests", warnings::add);
  }

  @Test
  void takesFailuresAndErrorsButNoFlakeAndNoTestWhoseClassIsGone() throws IOException {
    String xml =
        """
        <testsuite name="acme.PriceTest">
          <testcase classname="acme.PriceTest" name="passes"/>
          <testcase classname="acme.PriceTest" name="flakes"><flakyFailure/></testcase>
          <testcase classname="acme.PriceTest" name="rows(int)[1]"><failure/></testcase>
          <testcase classname="acme.PriceTest" name="rows(int)[2]"><failure/></testcase>
          <testcase classname="Prices in the shop" name="breaks"><error/></testcase>
          <testcase classname="acme.PriceTest" name="a name for display"><failure/></testcase>
          <testsuite name="acme.Gone"><testcase classname="acme.Gone" name="a"><error/></testcase></testsuite>
        </testsuite>
        """;
    assertThat(failures("TEST-acme.PriceTest.xml", xml))
        .containsExactly("acme.PriceTest#rows", "acme.PriceTest#breaks", "acme.PriceTest");
  }

  @Test
  void leavesSolvisOwnReportsAlone() throws IOException {
    String xml =
        "<testsuite><testcase classname='acme.PriceTest' name='a'><failure/></testcase></testsuite>";
    assertThat(failures("TEST-solvi.test.prices.xml", xml)).isEmpty();
  }

  @Test
  void warnsOfAReportThatIsCutOff() throws IOException {
    String xml = "<testsuite><testcase classname='acme.PriceTest' name='a'><failure/></testc";
    assertThat(failures("TEST-acme.PriceTest.xml", xml)).containsExactly("acme.PriceTest#a");
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains("TEST-acme.PriceTest.xml is no whole report");
  }
}
