/** The one instrumentation layer: loads a build on its own, and watches its methods run. */
@NullMarked
package dev.solvi.engine.internal.probe;

import org.jspecify.annotations.NullMarked;
