package dev.solvi.engine.internal.model;

/** Something wrong in a case file, at a line counted from 1. */
public record Flaw(int line, String message) {}
