package dev.solvi.engine.internal.source.casefile;

/** Something wrong in a case file, at a line counted from 1. */
public record Flaw(int line, String message) {}
