/**
 * Case files as JUnit Platform tests. {@link dev.solvi.junit.SolviCases} is all that a user needs.
 */
@NullMarked
package dev.solvi.junit;

import org.jspecify.annotations.NullMarked;
