<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.acme</groupId>
    <artifactId>diffs-each-module-of-a-reactor</artifactId>
    <version>${revision}</version>
  </parent>
  <artifactId>till</artifactId>

  <dependencies>
    <dependency>
      <groupId>com.acme</groupId>
      <artifactId>taxes</artifactId>
      <version>${revision}</version>
    </dependency>
  </dependencies>
</project>
