/** One stream of results, rendered for the console, as Surefire XML and as JSON. */
@NullMarked
package dev.solvi.engine.internal.report;

import org.jspecify.annotations.NullMarked;
