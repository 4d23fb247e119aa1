package dev.solvi.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class MavenSyntaxTest {
  @Test
  void theCommandToRunACaseAgainKeepsPortsAndHostsAndNoSecret() {
    var typed = new Properties();
    typed.putAll(
        Map.of(
            "port",
            "8080",
            "loans.host",
            "localhost",
            "adminPort",
            "9090",
            "token",
            "hush",
            "passport",
            "hush",
            "host",
            "me:hush@localhost"));

    assertThat(MavenSyntax.serviceAddress(typed))
        .containsExactly("-DadminPort=9090", "-Dloans.host=localhost", "-Dport=8080");
  }
}
