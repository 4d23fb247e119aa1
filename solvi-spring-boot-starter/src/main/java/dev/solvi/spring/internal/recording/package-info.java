/**
 * Production: the advice that records decisions and watches collaborators, the store, its metrics
 * and its health.
 */
@NullMarked
package dev.solvi.spring.internal.recording;

import org.jspecify.annotations.NullMarked;
