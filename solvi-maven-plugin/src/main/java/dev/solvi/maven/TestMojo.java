package dev.solvi.maven;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Runs the case files and corpora, and fails if an answer is not the expected one. */
@Mojo(name = "test", defaultPhase = LifecyclePhase.TEST)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class TestMojo extends SolviMojo {}
