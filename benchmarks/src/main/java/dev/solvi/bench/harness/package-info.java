/** What benchmarks share: options, generated Maven projects, timing and the table of results. */
@NullMarked
package dev.solvi.bench.harness;

import org.jspecify.annotations.NullMarked;
