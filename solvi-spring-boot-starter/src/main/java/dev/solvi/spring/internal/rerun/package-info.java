/**
 * A build: the project's own beans under its own configuration, with stand-ins for all that lies
 * outside.
 */
@NullMarked
package dev.solvi.spring.internal.rerun;

import org.jspecify.annotations.NullMarked;
