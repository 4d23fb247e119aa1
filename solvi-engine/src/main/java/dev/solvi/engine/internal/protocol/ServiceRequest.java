package dev.solvi.engine.internal.protocol;

import java.util.List;

/**
 * Puts the case files that have a {@code url} to the running service.
 *
 * @param properties the values of the files' placeholders
 * @param servers those of Maven's settings that the files may use
 */
public record ServiceRequest(Request.Test test, List<Named> properties, List<Server> servers)
    implements Request.Goal {
  /** The goal's name, which its reports have too. */
  public static final String GOAL = "integration-test";

  /** What the JVM prints is not kept, since a flag can make its HTTP client log the headers. */
  @Override
  public boolean isConfidential() {
    return true;
  }

  @Override
  public boolean survivesCrashes() {
    return false;
  }

  /** A property or a header. */
  public record Named(String name, String value) {
    /** Leaves the value out, as it may be a secret. */
    @Override
    public String toString() {
      return name;
    }
  }

  /** A server's credentials, as the headers that carry them. */
  public record Server(String id, List<Named> headers) {}
}
