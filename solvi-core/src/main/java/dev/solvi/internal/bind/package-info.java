/** The one way from JSON to the user's types and back: by our strict rules, or by their mapper. */
@NullMarked
package dev.solvi.internal.bind;

import org.jspecify.annotations.NullMarked;
