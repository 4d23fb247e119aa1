package dev.solvi.maven;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Writes into each corpus the answers that its rows get today, and lowers its ceilings. With
 * -Dsolvi.inputs=FILE or -Dbaseline=STORE on the command line, it imports rows first.
 */
@Mojo(name = "pin", defaultPhase = LifecyclePhase.TEST)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class PinMojo extends SolviMojo {}
