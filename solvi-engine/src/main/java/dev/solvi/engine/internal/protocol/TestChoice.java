package dev.solvi.engine.internal.protocol;

import java.util.List;

/** The JUnit tests to explain. */
public record TestChoice(List<String> selectors) {}
