package dev.solvi.maven;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Measures confident errors, coverage at a risk, quote support and followed injections on labelled
 * sets, and fails if one is worse than in solvi-honesty.json. With -Dsolvi.accept=honesty it writes
 * that file.
 */
@Mojo(name = "honesty", defaultPhase = LifecyclePhase.VERIFY)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class HonestyMojo extends SolviMojo {}
