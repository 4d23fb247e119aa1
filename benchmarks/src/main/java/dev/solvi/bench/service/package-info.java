/** What recording costs a Spring Boot service, and what re-running its decisions saves. */
@NullMarked
package dev.solvi.bench.service;

import org.jspecify.annotations.NullMarked;
