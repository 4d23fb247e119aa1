package dev.solvi.maven;

import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/**
 * Changes the code in one place at a time, in memory, and lists the changes that no case and no
 * corpus notices. With solvi.minScore, too many of them fail the build.
 */
@Mojo(name = "mutate", defaultPhase = LifecyclePhase.VERIFY)
@Execute(phase = LifecyclePhase.TEST_COMPILE)
public final class MutateMojo extends SolviMojo {}
