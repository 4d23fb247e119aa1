<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.solvi</groupId>
    <artifactId>solvi-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>solvi-regions</artifactId>
  <name>solvi regions</name>
  <description>Splits decisions into their behaviours with Z3. Only the goals that need it resolve it.</description>

  <dependencies>
    <dependency>
      <groupId>dev.solvi</groupId>
      <artifactId>solvi-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
