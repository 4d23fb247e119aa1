/**
 * A decision's calls to its collaborators: the proxies that intercept them, the handler that the
 * running decision gives them to, and their record. Production records through these proxies, and a
 * build answers through the same ones.
 */
@NullMarked
package dev.solvi.internal.calls;

import org.jspecify.annotations.NullMarked;
