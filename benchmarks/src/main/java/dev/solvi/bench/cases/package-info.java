/** Whole {@code mvn solvi:test} against whole {@code mvn test} with a parameterized test. */
@NullMarked
package dev.solvi.bench.cases;

import org.jspecify.annotations.NullMarked;
