/** Records the decisions of a Spring Boot service, by the properties under {@code solvi}. */
@NullMarked
package dev.solvi.spring;

import org.jspecify.annotations.NullMarked;
