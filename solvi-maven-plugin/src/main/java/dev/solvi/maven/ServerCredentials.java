package dev.solvi.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.solvi.engine.internal.protocol.ServiceRequest;
import dev.solvi.launcher.LaunchException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.maven.settings.Server;
import org.apache.maven.settings.Settings;
import org.apache.maven.settings.building.SettingsProblem;
import org.apache.maven.settings.crypto.DefaultSettingsDecryptionRequest;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.apache.maven.settings.crypto.SettingsDecryptionResult;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Turns the servers of Maven's settings into the headers that carry their credentials. */
record ServerCredentials(Settings settings, SettingsDecrypter decrypter) {
  private static final String AUTHORIZATION = "Authorization";

  ServiceRequest.Server of(String id) {
    List<ServiceRequest.Named> headers = headers(decrypted(id));
    if (headers.isEmpty()) {
      throw new LaunchException(
          "the server \"" + id + "\" in Maven's settings has no password and no httpHeaders");
    }
    return new ServiceRequest.Server(id, headers);
  }

  private Server decrypted(String id) {
    Server server = settings.getServer(id);
    if (server == null) {
      throw new LaunchException(
          "solvi.servers names \"" + id + "\", and Maven's settings have no <server> with that id");
    }
    SettingsDecryptionResult result =
        decrypter.decrypt(new DefaultSettingsDecryptionRequest(server));
    if (result.getProblems().stream()
        .anyMatch(problem -> problem.getSeverity() != SettingsProblem.Severity.WARNING)) {
      throw new LaunchException(
          "the password of the server \""
              + id
              + "\" cannot be decrypted; check Maven's master password");
    }
    return result.getServer();
  }

  /** A password without a user is a token. */
  private static List<ServiceRequest.Named> headers(Server server) {
    var headers = new ArrayList<ServiceRequest.Named>();
    if (server.getPassword() != null) {
      String login = server.getUsername() + ":" + server.getPassword();
      headers.add(
          new ServiceRequest.Named(
              AUTHORIZATION,
              server.getUsername() == null
                  ? "Bearer " + server.getPassword()
                  : "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8))));
    }
    Xpp3Dom listed =
        server.getConfiguration() instanceof Xpp3Dom dom ? dom.getChild("httpHeaders") : null;
    for (Xpp3Dom header : listed == null ? new Xpp3Dom[0] : listed.getChildren()) {
      headers.add(new ServiceRequest.Named(text(header, "name"), text(header, "value")));
    }
    return headers;
  }

  private static String text(Xpp3Dom parent, String name) {
    Xpp3Dom child = parent.getChild(name);
    return child == null ? "" : requireNonNullElse(child.getValue(), "");
  }
}
