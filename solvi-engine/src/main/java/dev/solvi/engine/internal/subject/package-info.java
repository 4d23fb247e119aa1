/** The code under test behind one interface, whether it is a catalog or an existing method. */
@NullMarked
package dev.solvi.engine.internal.subject;

import org.jspecify.annotations.NullMarked;
