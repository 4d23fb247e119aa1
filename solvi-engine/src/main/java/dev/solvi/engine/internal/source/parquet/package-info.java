/** Parquet as a baseline or as inputs. {@code solvi-parquet} reads the file as a table. */
@NullMarked
package dev.solvi.engine.internal.source.parquet;

import org.jspecify.annotations.NullMarked;
