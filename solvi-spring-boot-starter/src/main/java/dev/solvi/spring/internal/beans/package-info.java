/**
 * What production and a build must see alike: the properties, which beans are collaborators and
 * under what names, where a decision begins, and the calls of entity managers and transactions.
 */
@NullMarked
package dev.solvi.spring.internal.beans;

import org.jspecify.annotations.NullMarked;
