/** Puts cases to a running service over HTTP, and checks what it recorded of them. */
@NullMarked
package dev.solvi.engine.internal.cases.service;

import org.jspecify.annotations.NullMarked;
