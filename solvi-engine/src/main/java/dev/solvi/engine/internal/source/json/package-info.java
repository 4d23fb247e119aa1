/**
 * Reads the JSON files that people edit as a stream, with lines for messages, and edits them in
 * place.
 */
@NullMarked
package dev.solvi.engine.internal.source.json;

import org.jspecify.annotations.NullMarked;
