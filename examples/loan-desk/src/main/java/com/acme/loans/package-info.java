/** A loan desk: {@code Pricing} is plain Java, and {@code Underwriting} is a solvi catalog. */
package com.acme.loans;
