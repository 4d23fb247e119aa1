package dev.solvi.maven;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Fetches every library that a solvi goal would fetch when it first needs it. After that all goals
 * work offline.
 */
@Mojo(name = "prefetch")
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class PrefetchMojo extends SolviMojo {}
