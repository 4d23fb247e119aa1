package dev.solvi.engine.internal.protocol;

import java.util.List;

/**
 * The JUnit tests to explain.
 *
 * @param selectors such as {@code PriceTest}, {@code PriceTest#rounds} or {@code PriceTest.java:12}
 * @param reported whether they are Surefire's failures rather than the user's words
 * @param encoding that of the sources
 */
public record TestSelection(List<String> selectors, boolean reported, String encoding) {}
