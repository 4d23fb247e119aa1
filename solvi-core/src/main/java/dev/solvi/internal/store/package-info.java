/** Keeps lines of text in a hash chain: in SQLite, in PostgreSQL or in a JSON Lines file. */
@NullMarked
package dev.solvi.internal.store;

import org.jspecify.annotations.NullMarked;
