package com.acme.models;

import java.util.Arrays;
import java.util.Random;

/** A network with one hidden layer of rectifiers, trained by plain gradient descent. */
public final class Network {
  private static final double RATE = 0.05;

  private final double scale;

  /** A row for each unit, with its bias last. */
  private final double[][] first;

  private final double[][] second;

  /** Inputs are divided by the scale. */
  public Network(int inputs, double scale, int units, int classes, Random random) {
    this.scale = scale;
    this.first = weights(units, inputs, random);
    this.second = weights(classes, units, random);
  }

  private static double[][] weights(int rows, int columns, Random random) {
    double[][] weights = new double[rows][columns + 1];
    for (double[] row : weights) {
      Arrays.setAll(row, i -> random.nextGaussian() * Math.sqrt(2.0 / columns));
    }
    return weights;
  }

  public double[] hidden(double[] pixels) {
    return Arrays.stream(times(first, scaled(pixels))).map(sum -> Math.max(sum, 0)).toArray();
  }

  public double[] probabilities(double[] pixels) {
    double[] logits = times(second, hidden(pixels));
    double top = Arrays.stream(logits).max().orElseThrow();
    double[] odds = Arrays.stream(logits).map(logit -> StrictMath.exp(logit - top)).toArray();
    double total = Arrays.stream(odds).sum();
    return Arrays.stream(odds).map(odd -> odd / total).toArray();
  }

  public double[] gradient(double[] pixels, int label) {
    return scaled(backThrough(first, hiddenErrors(pixels, label)));
  }

  public void learn(double[] pixels, int label) {
    double[] hiddenErrors = hiddenErrors(pixels, label);
    descend(second, errors(pixels, label), hidden(pixels));
    descend(first, hiddenErrors, scaled(pixels));
  }

  private double[] errors(double[] pixels, int label) {
    double[] errors = probabilities(pixels);
    errors[label] -= 1;
    return errors;
  }

  private double[] hiddenErrors(double[] pixels, int label) {
    double[] hidden = hidden(pixels);
    double[] errors = backThrough(second, errors(pixels, label));
    Arrays.setAll(errors, unit -> hidden[unit] > 0 ? errors[unit] : 0);
    return errors;
  }

  private double[] scaled(double[] values) {
    return Arrays.stream(values).map(value -> value / scale).toArray();
  }

  private static double[] times(double[][] weights, double[] values) {
    double[] sums = new double[weights.length];
    for (int row = 0; row < sums.length; row++) {
      sums[row] = weights[row][values.length];
      for (int i = 0; i < values.length; i++) {
        sums[row] += weights[row][i] * values[i];
      }
    }
    return sums;
  }

  private static double[] backThrough(double[][] weights, double[] errors) {
    double[] sums = new double[weights[0].length - 1];
    for (int row = 0; row < errors.length; row++) {
      for (int i = 0; i < sums.length; i++) {
        sums[i] += weights[row][i] * errors[row];
      }
    }
    return sums;
  }

  private static void descend(double[][] weights, double[] errors, double[] values) {
    for (int row = 0; row < errors.length; row++) {
      weights[row][values.length] -= RATE * errors[row];
      for (int i = 0; i < values.length; i++) {
        weights[row][i] -= RATE * errors[row] * values[i];
      }
    }
  }
}
