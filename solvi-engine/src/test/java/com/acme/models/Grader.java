package com.acme.models;

import java.util.Arrays;
import java.util.List;

/** Small classifiers, sound and not. The linear one turns where 2a + b passes its threshold. */
public final class Grader {
  private final double threshold;

  public Grader() {
    this(12.5);
  }

  private Grader(double threshold) {
    this.threshold = threshold;
  }

  public static Grader lenient() {
    return new Grader(8.5);
  }

  public double[] linear(double[] marks) {
    double good = 1 / (1 + StrictMath.exp(threshold - 2 * marks[0] - marks[1]));
    return new double[] {1 - good, good};
  }

  public double[] layer(double[] marks) {
    return new double[] {marks[0], 10 * marks[1], threshold};
  }

  public double[] slope(double[] marks, int label) {
    double error = linear(marks)[1] - label;
    return new double[] {2 * error, error, 0};
  }

  public float[] floats(float[] marks) {
    double[] result = linear(new double[] {marks[0], marks[1]});
    return new float[] {(float) result[0], (float) result[1]};
  }

  public double wholes(int[] marks) {
    return linear(new double[] {marks[0], marks[1]})[1];
  }

  public List<Double> lists(List<Double> marks) {
    return Arrays.stream(linear(new double[] {marks.get(0), marks.get(1)})).boxed().toList();
  }

  /** Nothing moves until all three tests turn. */
  public static double[] tree(double[] marks) {
    boolean good = marks[0] > 7.5 && marks[2] < 1.5 && marks[3] > 3.5 && marks[3] < 6.5;
    return good ? new double[] {0, 1} : new double[] {1, 0};
  }

  /** No search would come across this one input. */
  public static double[] needle(double[] marks) {
    return marks[0] == 377 && marks[1] == 611 ? new double[] {0, 1} : new double[] {1, 0};
  }

  public double[] hanging(double[] marks) {
    double spin = marks[0];
    while (spin > 4) {
      spin = Math.abs(spin);
    }
    return linear(marks);
  }

  public static double[] logits(double[] marks) {
    return new double[] {marks[0], -marks[1]};
  }

  public static float[] undefined(double[] marks) {
    return new float[] {Float.NaN, (float) marks[0]};
  }

  public static String words(double[] marks) {
    return "about " + marks[0];
  }

  public static double[] text(String marks) {
    return new double[] {marks.length()};
  }
}
