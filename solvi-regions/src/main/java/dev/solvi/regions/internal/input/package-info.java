/**
 * Maps a decision's parameters to variables of {@code term}. From values for those variables it
 * builds the object that {@code machine} runs on, the JSON of a case, or Java source for {@code
 * output}; and it reads a case back into values.
 */
@NullMarked
package dev.solvi.regions.internal.input;

import org.jspecify.annotations.NullMarked;
