/**
 * The goals. They read parameters, fork a JVM, relay what it reports and fail the build; no user's
 * class is ever loaded here. The goals and their parameters are the API, not these classes.
 */
@NullMarked
package dev.solvi.maven;

import org.jspecify.annotations.NullMarked;
