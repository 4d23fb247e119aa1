/** XML as an immutable tree that knows its lines, read without external entities. */
@NullMarked
package dev.solvi.dmn.internal.xml;

import org.jspecify.annotations.NullMarked;
