package dev.solvi.launcher;

import dev.solvi.engine.internal.protocol.EarlierBuildFiles;
import dev.solvi.engine.internal.protocol.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A real repository with a toy project, whose "classes" are a copy of its sources. */
abstract class GitFixture {
  static final String RATE = "shop/src/main/rate";
  static final String BUILD =
      """
      cp -R shop/src/main shop/classes
      here=${PWD#"$2"}/; here=${here#/}
      printf 'toy:shop\\tclasses\\t\\t\\t%sshop/classes\\n' "$here" > "$1"
      printf 'toy:shop\\tsources\\t\\t\\t%sshop/src/main\\n' "$here" >> "$1"
      """;

  @TempDir Path temp;
  Path root;
  ToyBuild toy;
  ToyModule shop;

  @BeforeEach
  void makeRepository() throws IOException {
    openAt(Files.createDirectories(temp.toRealPath().resolve("my repo")));
    git("init", "--template=");
    write(".gitignore", "target/\n");
    write("build.sh", BUILD);
    commitRate("20");
  }

  void openAt(Path folder) {
    root = folder;
    toy = new ToyBuild(root).with(Options.BASELINE, "prod.db");
    shop = toy.module("shop");
  }

  String git(String... arguments) throws IOException {
    var words = new ArrayList<>(List.of("-c", "user.name=a", "-c", "user.email=a@example.com"));
    words.addAll(List.of("-c", "commit.gpgsign=false"));
    words.addAll(List.of(arguments));
    return new GitRepository(root).require(words.toArray(String[]::new));
  }

  void write(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text);
  }

  String commitRate(String rate) throws IOException {
    write(RATE, rate);
    git("add", "-A");
    git("commit", "--allow-empty", "-m", rate);
    return git("rev-parse", "HEAD");
  }

  EarlierBuildFiles against(String value) throws IOException {
    toy.with(Options.AGAINST, value).run(Goal.DIFF);
    return lastEarlierBuild();
  }

  EarlierBuildFiles lastEarlierBuild() {
    return ((Request.Diff) shop.requests.get(shop.requests.size() - 1)).against();
  }

  static Path rateIn(EarlierBuildFiles build) {
    return build.classes().get(0).resolve("rate");
  }
}
