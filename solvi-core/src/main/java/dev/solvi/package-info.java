/**
 * Decisions as catalogs of small methods that are planned, run and traced.
 *
 * <p>Annotate a class with {@link dev.solvi.Catalog} and ask it through a {@link
 * dev.solvi.DecisionSystem}. Wherever this package hands out a <em>JSON value</em>, it is a
 * read-only {@code Map}, {@code List} or {@code Set}, a {@code String}, {@code Number} or {@code
 * Boolean}, or null.
 */
@NullMarked
package dev.solvi;

import org.jspecify.annotations.NullMarked;
