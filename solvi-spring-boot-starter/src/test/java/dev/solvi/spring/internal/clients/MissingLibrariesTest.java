package dev.solvi.spring.internal.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.util.StringUtils;

class MissingLibrariesTest {
  private static final String ALWAYS =
      "classes|solvi-core|jackson-|asm|spring-(core|beans|aop|jcl)-";

  @ParameterizedTest
  @CsvSource({
    "spring-(jdbc|tx)-, org.springframework.jdbc.core.JdbcTemplate",
    "spring-web-|micrometer-(observation|commons), org.springframework.web.client.RestTemplate",
    "spring-context-|jakarta.mail|.*activation, org.springframework.mail.javamail.JavaMailSenderImpl"
  })
  void oneLibraryIsEnough(String jars, String client) throws Exception {
    var urls = new ArrayList<URL>();
    Pattern wanted = Pattern.compile(ALWAYS + "|" + jars);
    for (String entry :
        StringUtils.tokenizeToStringArray(
            System.getProperty("java.class.path"), File.pathSeparator)) {
      if (wanted.matcher(Path.of(entry).getFileName().toString()).lookingAt()) {
        urls.add(Path.of(entry).toUri().toURL());
      }
    }
    try (var loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Class<?> watching = loader.loadClass(ClientWatching.class.getName());
      Object environment =
          loader.loadClass(StandardEnvironment.class.getName()).getConstructor().newInstance();
      Object clients =
          watching
              .getMethod(
                  "inProduction", loader.loadClass(Environment.class.getName()), Function.class)
              .invoke(null, environment, (Function<Class<?>, List<?>>) type -> List.of());
      Object real = loader.loadClass(client).getConstructor().newInstance();
      if (client.endsWith("JdbcTemplate")) {
        real.getClass()
            .getMethod("setDataSource", DataSource.class)
            .invoke(real, Reflection.proxy(DataSource.class, (proxy, method, none) -> null));
      }

      Object watched =
          watching.getMethod("watch", String.class, Object.class).invoke(clients, "name", real);

      assertThatThrownBy(() -> loader.loadClass("org.springframework.kafka.core.KafkaTemplate"))
          .isInstanceOf(ClassNotFoundException.class);
      assertThat(
              Stream.of(
                      watched,
                      Reflection.get(watched, "dataSource"),
                      Reflection.get(watched, "requestFactory"))
                  .filter(Objects::nonNull))
          .anyMatch(part -> part.getClass().getName().matches(".*(Watched|SpringCGLIB).*"));
    }
  }
}
