/** Changes the code in one place at a time, and finds the changes that no case notices. */
@NullMarked
package dev.solvi.engine.internal.mutate;

import org.jspecify.annotations.NullMarked;
