/** The decision that every benchmark times, and its inputs. Generated projects compile a copy. */
@NullMarked
package dev.solvi.bench.orders;

import org.jspecify.annotations.NullMarked;
