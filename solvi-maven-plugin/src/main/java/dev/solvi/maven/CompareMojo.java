package dev.solvi.maven;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Finds the inputs that an earlier build decides otherwise, without any data. Fails unless the code
 * is the same or is proved equivalent.
 */
@Mojo(name = "compare", defaultPhase = LifecyclePhase.VERIFY)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class CompareMojo extends SolviMojo {}
