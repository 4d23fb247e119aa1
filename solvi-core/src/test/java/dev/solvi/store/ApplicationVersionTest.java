package dev.solvi.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApplicationVersionTest {
  private static final String POM = "META-INF/maven/com.acme/shop/pom.properties";
  private static final String SHOP = "artifactId=shop\nversion=1.4.0";

  @TempDir Path temp;

  /** Is loaded again from a folder of its own. */
  public static final class Application implements Consumer<DecisionStore> {
    @Override
    public void accept(DecisionStore store) {
      Recorder.strict(store).record("fee", Map.of("amount", 3), () -> 1);
    }
  }

  @Test
  @SuppressWarnings("unchecked")
  void aRecorderNotesTheVersionOfTheApplicationThatMadeIt() throws Exception {
    String name = Application.class.getName();
    String file = name.replace('.', '/') + ".class";
    write(temp, file, "");
    try (InputStream in = getClass().getResourceAsStream("/" + file)) {
      Files.write(temp.resolve(file), in.readAllBytes());
    }
    write(temp, POM, SHOP);
    write(temp, "git.properties", "git.commit.id.abbrev=3f2a9c1");

    try (var loader =
            new URLClassLoader(new URL[] {temp.toUri().toURL()}, getClass().getClassLoader()) {
              Class<?> application() throws ClassNotFoundException {
                return findClass(name);
              }
            };
        DecisionStore store = DecisionStore.open(temp.resolve("prod.jsonl").toString())) {
      ((Consumer<DecisionStore>) loader.application().getConstructor().newInstance()).accept(store);
    }

    assertThat(temp.resolve("prod.jsonl"))
        .content()
        .contains("\"solvi.version\":\"git:3f2a9c1 shop:1.4.0\"");
  }

  @Test
  void theCommitCountsUnlessTheBuildWasDirty() throws IOException {
    write(temp, "META-INF/build-info.properties", "build.artifact=shop\nbuild.version=1.4.0");
    write(temp, "git.properties", "git.commit.id=3f2a9c1d\ngit.dirty=false");
    assertThat(onTheClassPath()).isEqualTo("git:3f2a9c1d shop:1.4.0");

    write(temp, "git.properties", "git.commit.id=3f2a9c1d\ngit.dirty=true");
    assertThat(onTheClassPath()).isEqualTo("shop:1.4.0");
  }

  @Test
  void placeholdersThatWereNeverFilledAreNoVersion() throws IOException {
    write(temp, "git.properties", "git.commit.id=${git.commit.id}");
    write(temp, POM, "artifactId=shop\nversion=@project.version@");

    assertThat(onTheClassPath()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file:%s",
        "jar:file:%s!/BOOT-INF/classes!/",
        "jar:nested:%s/!BOOT-INF/classes/!/",
        "jar:nested:%s/!BOOT-INF/lib/pricing-2.jar!/",
        "war:file:%s*/WEB-INF/classes/"
      })
  void theOutermostJarNamesTheVersion(String url) throws IOException {
    String jar = jar("my app.jar", Map.of(POM, SHOP));

    assertThat(ApplicationVersion.of(null, url.formatted(jar)).text()).isEqualTo("shop:1.4.0");
  }

  @Test
  void anUnpackedWarNamesItToo() throws IOException {
    write(temp, POM, SHOP);

    assertThat(ApplicationVersion.of(null, temp.toUri() + "WEB-INF/classes/").text())
        .isEqualTo("shop:1.4.0");
  }

  @Test
  void aShadedJarIsNotTakenForOneOfItsLibraries() throws IOException {
    Map<String, String> files =
        Map.of(
            POM,
            SHOP,
            "META-INF/maven/a/asm/pom.properties",
            "artifactId=asm\nversion=9",
            "META-INF/MANIFEST.MF",
            "Implementation-Title: till\nImplementation-Version: 2\n");

    assertThat(ApplicationVersion.of(null, "file:" + jar("shop-1.4.0-all.jar", files)).text())
        .isEqualTo("shop:1.4.0");
    assertThat(ApplicationVersion.of(null, "file:" + jar("app.jar", files)).text())
        .isEqualTo("till:2");
  }

  private String onTheClassPath() throws IOException {
    try (var loader = new URLClassLoader(new URL[] {temp.toUri().toURL()}, null)) {
      return ApplicationVersion.of(loader, temp.toUri().toString()).text();
    }
  }

  private String jar(String name, Map<String, String> files) throws IOException {
    try (FileSystem jar = FileSystems.newFileSystem(temp.resolve(name), Map.of("create", "true"))) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        write(jar.getPath("/"), file.getKey(), file.getValue());
      }
    }
    return temp.resolve(name).toUri().getRawPath();
  }

  private static void write(Path root, String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text);
  }
}
