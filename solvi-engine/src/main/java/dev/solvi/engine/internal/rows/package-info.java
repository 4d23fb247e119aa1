/** The files that teams already have, logs and exports, read as rows of inputs and answers. */
@NullMarked
package dev.solvi.engine.internal.rows;

import org.jspecify.annotations.NullMarked;
