/** Says terms in SMT-LIB, and asks Z3. Nothing else knows of either. */
@NullMarked
package dev.solvi.regions.internal.smt;

import org.jspecify.annotations.NullMarked;
