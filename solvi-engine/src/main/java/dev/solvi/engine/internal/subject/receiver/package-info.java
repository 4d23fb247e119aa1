/**
 * Builds the object on which a method is called: from the project's own classes, and stand-ins for
 * its collaborators.
 */
@NullMarked
package dev.solvi.engine.internal.subject.receiver;

import org.jspecify.annotations.NullMarked;
