/**
 * The one way to vary a JSON value: what may change in a state, to what, and how a change is made
 * as small as it can be. States are never modified; a variant shares all that it leaves alone.
 */
@NullMarked
package dev.solvi.engine.internal.vary;

import org.jspecify.annotations.NullMarked;
