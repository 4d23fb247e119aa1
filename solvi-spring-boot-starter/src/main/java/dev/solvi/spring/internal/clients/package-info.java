/**
 * Watches JDBC templates, HTTP clients and message clients where the project's own logic ends: as
 * statements, exchanges and sends. Row mappers, converters and interceptors therefore run in a
 * re-run. {@code ClientWatching} is the way in, and loads no class of a library that is missing.
 */
@NullMarked
package dev.solvi.spring.internal.clients;

import org.jspecify.annotations.NullMarked;
