/** Reads text files however they were saved, and writes them whole or not at all. */
@NullMarked
package dev.solvi.internal.text;

import org.jspecify.annotations.NullMarked;
