/** Reads Parquet with parquet-java. The engine loads these classes apart from the project's. */
@NullMarked
package dev.solvi.parquet.internal;

import org.jspecify.annotations.NullMarked;
