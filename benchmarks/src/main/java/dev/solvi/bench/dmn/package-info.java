/** A diff of a DMN model against a bare loop over its engine. */
@NullMarked
package dev.solvi.bench.dmn;

import org.jspecify.annotations.NullMarked;
