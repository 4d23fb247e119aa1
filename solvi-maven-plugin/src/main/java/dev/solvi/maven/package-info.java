/**
 * The Maven front end of the launcher: the goals' places in the lifecycle, parameters, class paths,
 * artifact resolution, the reactor and the log. The goals and their parameters are the API, not
 * these classes.
 */
@NullMarked
package dev.solvi.maven;

import org.jspecify.annotations.NullMarked;
