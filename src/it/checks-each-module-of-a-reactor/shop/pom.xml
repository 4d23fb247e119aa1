<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>com.acme</groupId>
    <artifactId>checks-each-module-of-a-reactor</artifactId>
    <version>1</version>
  </parent>
  <artifactId>shop</artifactId>

  <dependencies>
    <dependency>
      <groupId>com.acme</groupId>
      <artifactId>rates</artifactId>
      <version>1</version>
    </dependency>
  </dependencies>
</project>
