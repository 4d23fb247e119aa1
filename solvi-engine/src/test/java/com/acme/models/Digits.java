package com.acme.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** The 8 x 8 handwritten digits, from the file that the environment names. */
public final class Digits {
  public static final String FILE = System.getenv().getOrDefault("SOLVI_TEST_DIGITS", "");

  private static final int TRAINED_ON = 1_200;
  private static final int EPOCHS = 10;

  /** One row: 64 pixels from 0 to 16, and the digit. */
  public static final class Image {
    public final double[] pixels;
    public final int digit;

    Image(String row) {
      double[] cells = Stream.of(row.split(",", -1)).mapToDouble(Double::parseDouble).toArray();
      pixels = Arrays.copyOf(cells, 64);
      digit = (int) cells[64];
    }
  }

  private Digits() {}

  /** Returns the images that the network has not seen. */
  public static List<Image> heldOut() throws IOException {
    return all().stream().skip(TRAINED_ON).toList();
  }

  public static Network trained() throws IOException {
    var random = new Random(1);
    var network = new Network(64, 16, 32, 10, random);
    var images = new ArrayList<>(all().subList(0, TRAINED_ON));
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
      Collections.shuffle(images, random);
      images.forEach(image -> network.learn(image.pixels, image.digit));
    }
    return network;
  }

  private static List<Image> all() throws IOException {
    try (var in = new GZIPInputStream(Files.newInputStream(Path.of(FILE)))) {
      return new String(in.readAllBytes(), UTF_8).lines().map(Image::new).toList();
    }
  }
}
