/** What the JDK's methods do to terms. */
@NullMarked
package dev.solvi.regions.internal.library;

import org.jspecify.annotations.NullMarked;
