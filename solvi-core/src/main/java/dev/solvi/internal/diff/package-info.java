/**
 * What the API's diff and the {@code diff} goal share: answers as JSON, and names for their
 * changes.
 */
@NullMarked
package dev.solvi.internal.diff;

import org.jspecify.annotations.NullMarked;
