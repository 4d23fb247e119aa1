/** Joins the HTML report from its sections. It needs only the JDK, as the launcher uses it too. */
@NullMarked
package dev.solvi.engine.internal.page;

import org.jspecify.annotations.NullMarked;
