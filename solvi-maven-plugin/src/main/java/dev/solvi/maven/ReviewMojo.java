package dev.solvi.maven;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Draws changed decisions from a baseline into a page on which a person judges the old and the new
 * answer blind, as in mvn solvi:review -Dbaseline=prod.db -Dsolvi.showValues=true. With
 * solvi.verdicts it reads back what the page saved, counts old against new, and writes cases.
 */
@Mojo(name = "review", defaultPhase = LifecyclePhase.VERIFY)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class ReviewMojo extends SolviMojo {}
