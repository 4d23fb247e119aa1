package dev.solvi.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.Request;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackagedBuildTest {
  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(strings = {"BOOT-INF/lib/", "WEB-INF/lib/"})
  void theJarsInsideAreItsLibrariesAndItsSiblings(String lib) throws IOException {
    Files.write(
        root.resolve("old.jar"),
        zip(
            Map.of(
                lib + "mail-1.7.jar", jarOf("org.a", "mail", "1.7", ""),
                lib + "json-2-api-3.0-jre.jar", jarOf("org.shaded", "asm", "9", ""),
                lib + "taxes-1.0.jar", jarOf("toy", "taxes", "1.0", ""),
                lib + "../../outside.jar", new byte[0])));

    EarlierBuildFiles build = against("old.jar");

    assertThat(namesIn(build)).containsExactly("org.b:json-2-api 3.0-jre", "org.a:mail 1.7");
    assertThat(build.libraries()).allSatisfy(jar -> assertThat(jar.file()).isNotEmptyFile());
    assertThat(build.classes())
        .extracting(place -> place.getFileName().toString())
        .containsExactly("old.jar", "taxes-1.0.jar");
  }

  @Test
  void aPlainJarsPomNamesThem() throws IOException {
    Files.write(root.resolve("old.jar"), jarOf("toy", "shop", "1.0", "org.a:mail 1.7"));

    assertThat(namesIn(against("old.jar"))).containsExactly("org.a:mail 1.7");
  }

  @Test
  void aFolderRunsOnTodaysLibrariesBesidesThoseThatAreNamedWithIt() throws IOException {
    Files.createDirectory(root.resolve("old"));
    Files.write(root.resolve("mail-1.7.jar"), jarOf("org.a", "mail", "1.7", "org.c:dns 1"));

    assertThat(against("old").libraries()).isEmpty();
    assertThat(namesIn(against("old,mail-1.7.jar")))
        .containsExactly("org.c:dns 1", "org.b:json-2-api 4.0");
  }

  private EarlierBuildFiles against(String value) throws IOException {
    var toy = new ToyBuild(root).with(Options.BASELINE, "prod.db").with(Options.AGAINST, value);
    ToyModule shop = toy.module("shop");
    shop.libraries.add(new Library("org.a", "mail", "1.9", root.resolve("mail-1.9.jar")));
    shop.libraries.add(new Library("org.b", "json-2-api", "4.0", root.resolve("json.jar")));
    toy.run(Goal.DIFF);
    return shop.request(Request.Diff.class).against();
  }

  private static List<String> namesIn(EarlierBuildFiles build) {
    return build.libraries().stream().map(jar -> jar.name() + " " + jar.version()).toList();
  }

  private static byte[] jarOf(String group, String artifact, String version, String pom)
      throws IOException {
    String stem = "META-INF/maven/" + group + "/" + artifact + "/pom.";
    String properties = "groupId=%s\nartifactId=%s\nversion=%s".formatted(group, artifact, version);
    return zip(
        Map.of(stem + "properties", properties.getBytes(UTF_8), stem + "xml", pom.getBytes(UTF_8)));
  }

  private static byte[] zip(Map<String, byte[]> files) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }
}
