/** Test cases in the XML of the DMN TCK. */
@NullMarked
package dev.solvi.dmn.internal.tck;

import org.jspecify.annotations.NullMarked;
