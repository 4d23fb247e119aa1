/** A model as a subject: finding its files, its inputs and answers, and its trace. */
@NullMarked
package dev.solvi.dmn.internal.subject;

import org.jspecify.annotations.NullMarked;
