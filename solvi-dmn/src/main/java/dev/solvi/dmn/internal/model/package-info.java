/** What a DMN file declares: its nodes, tables and types, and the words of its expressions. */
@NullMarked
package dev.solvi.dmn.internal.model;

import org.jspecify.annotations.NullMarked;
