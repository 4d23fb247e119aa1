/** Whether a diff names the right line, and what finding it costs. */
@NullMarked
package dev.solvi.bench.causes;

import org.jspecify.annotations.NullMarked;
