<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- Only for solvi's own lint. Your project needs no parent. -->
  <parent>
    <groupId>dev.solvi</groupId>
    <artifactId>solvi-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>loan-desk</artifactId>
  <name>Example: a loan desk</name>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <!-- For the catalog, Underwriting. The plain class, Pricing, needs no dependency. -->
    <dependency>
      <groupId>dev.solvi</groupId>
      <artifactId>solvi-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.solvi</groupId>
        <artifactId>solvi-maven-plugin</artifactId>
        <version>${project.version}</version>
        <configuration>
          <minScore>100</minScore>
        </configuration>
        <executions>
          <execution>
            <!-- The default, spelt out because this same build makes the plugin. -->
            <phase>verify</phase>
            <goals>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
