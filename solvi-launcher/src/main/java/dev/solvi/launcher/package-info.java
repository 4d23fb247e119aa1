/**
 * Runs solvi's goals for a build tool, without depending on one.
 *
 * <p>{@link dev.solvi.launcher.Option} declares every option. A front end, such as the Maven
 * plugin, collects their values, describes its build through a {@link dev.solvi.launcher.FrontEnd},
 * and calls {@link dev.solvi.launcher.Launcher}. A class named for the goal, such as {@code
 * DiffCommand}, then turns the options into requests, and a forked JVM serves them. No user's class
 * is loaded here.
 *
 * <p>The public types are for solvi's own front ends, and may change with any version.
 */
@NullMarked
package dev.solvi.launcher;

import org.jspecify.annotations.NullMarked;
