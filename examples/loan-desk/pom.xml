<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.acme</groupId>
  <artifactId>loan-desk</artifactId>
  <version>1.0-SNAPSHOT</version>
  <name>Example: a loan desk</name>

  <properties>
    <solvi.version>0.1.0-SNAPSHOT</solvi.version>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <!-- For the catalog, Underwriting. The plain class, Pricing, needs no dependency. -->
    <dependency>
      <groupId>dev.solvi</groupId>
      <artifactId>solvi-core</artifactId>
      <version>${solvi.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.solvi</groupId>
        <artifactId>solvi-maven-plugin</artifactId>
        <version>${solvi.version}</version>
        <configuration>
          <minScore>100</minScore>
        </configuration>
        <executions>
          <execution>
            <!-- The default, spelt out because solvi's own build makes the plugin and then runs this. -->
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
