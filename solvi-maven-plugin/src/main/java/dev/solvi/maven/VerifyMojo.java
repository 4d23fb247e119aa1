package dev.solvi.maven;

import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * The gate for the verify phase, on the classes that are already built: runs the case files and
 * corpora, the diff if a baseline is set, the honesty gate if solvi-honesty.json exists, and the
 * mutants if a minimum score is. It also judges what integration-test found in this build.
 */
@Mojo(name = "verify", defaultPhase = LifecyclePhase.VERIFY)
public final class VerifyMojo extends SolviMojo {}
