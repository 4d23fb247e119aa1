/** Tells the code that ships in production whether solvi is the one that runs it. */
@NullMarked
package dev.solvi.internal.muting;

import org.jspecify.annotations.NullMarked;
