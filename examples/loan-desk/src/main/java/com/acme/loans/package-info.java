/** A loan desk: {@code Pricing} is plain Java, and {@code Underwriting} is a solvi catalog. */
@NullMarked
package com.acme.loans;

import org.jspecify.annotations.NullMarked;
