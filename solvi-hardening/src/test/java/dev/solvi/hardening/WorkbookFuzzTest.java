package dev.solvi.hardening;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.solvi.engine.internal.model.Example;
import dev.solvi.engine.internal.protocol.SourceSpec;
import dev.solvi.engine.internal.source.casefile.CaseFileException;
import dev.solvi.engine.internal.source.casefile.CaseFileScanner;
import dev.solvi.engine.internal.source.casefile.CaseReader;
import dev.solvi.engine.internal.source.casefile.CaseTypes;
import dev.solvi.engine.internal.source.workbook.WorkbookBaselineFormat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Fuzzes the parts of a workbook as one text, since nearly every change to a zip file only breaks
 * it.
 */
class WorkbookFuzzTest {
  private static final String NEXT_PART = "\n--part ";

  @TempDir static Path module;

  static Stream<Named<byte[]>> seeds() throws IOException {
    byte[] workbook = Samples.bytes("claims.xlsx");
    var parts = new StringBuilder();
    try (var zip = new ZipInputStream(new ByteArrayInputStream(workbook))) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        if (!entry.getName().matches("docProps.*|.*theme.*")) {
          parts
              .append(NEXT_PART)
              .append(entry.getName())
              .append('\n')
              .append(new String(zip.readAllBytes(), UTF_8));
        }
      }
    }
    return Stream.of(
        Named.of("zipped", workbook), Named.of("its parts", parts.toString().getBytes(UTF_8)));
  }

  @MethodSource("seeds")
  @FuzzTest
  void givesRowsAndCasesOrAClearError(byte[] content) throws IOException {
    Path file = Files.write(module.resolve("any.cases.xlsx"), zipped(content));
    AllRows.read(
        () -> new WorkbookBaselineFormat().open(file, SourceSpec.at(""), CsvFuzzTest.CLAIMS, true));
    var types =
        new CaseTypes(
            CsvFuzzTest.CLAIMS.inputs(),
            Map.of(),
            CsvFuzzTest.CLAIMS.questions(),
            CaseTypes.Recipient.BINDER);
    try (var reader =
        new CaseReader(file, CaseFileScanner.of(file).orElseThrow(), name -> true, () -> types)) {
      for (Example next = reader.next(); next != null; next = reader.next()) {
        assertThat(next.line()).isPositive();
      }
    } catch (CaseFileException e) {
      Samples.assertClear(e);
    }
  }

  private static byte[] zipped(byte[] content) throws IOException {
    String text = new String(content, StandardCharsets.ISO_8859_1);
    if (!text.startsWith(NEXT_PART)) {
      return content;
    }
    var bytes = new ByteArrayOutputStream();
    var names = new HashSet<String>();
    try (var zip = new ZipOutputStream(bytes)) {
      for (String part : text.split(NEXT_PART, -1)) {
        int end = part.indexOf('\n');
        if (end > 0 && end < 200 && names.add(part.substring(0, end))) {
          zip.putNextEntry(new ZipEntry(part.substring(0, end)));
          zip.write(part.substring(end + 1).getBytes(StandardCharsets.ISO_8859_1));
        }
      }
    }
    return bytes.toByteArray();
  }
}
