package dev.solvi.maven;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Decides a file of inputs and saves the decisions as a baseline, as in mvn solvi:record
 * -Dsolvi.inputs=applications.csv -Dsolvi.store=main.db. It saves all of them or none.
 */
@Mojo(name = "record", defaultPhase = LifecyclePhase.VERIFY)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class RecordMojo extends SolviMojo {}
