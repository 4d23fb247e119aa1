/** The feature behind the {@code test} goal: runs each case of a file against its subject. */
@NullMarked
package dev.solvi.engine.internal.cases;

import org.jspecify.annotations.NullMarked;
