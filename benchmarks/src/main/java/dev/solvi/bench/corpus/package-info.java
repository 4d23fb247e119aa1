/** Large pinned corpora with perturbations, in a small heap. */
@NullMarked
package dev.solvi.bench.corpus;

import org.jspecify.annotations.NullMarked;
