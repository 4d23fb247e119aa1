/** The adapters of the engines that evaluate a model. */
@NullMarked
package dev.solvi.dmn.internal.engine;

import org.jspecify.annotations.NullMarked;
