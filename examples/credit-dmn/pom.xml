<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>com.acme</groupId>
  <artifactId>credit-dmn</artifactId>
  <version>1.0-SNAPSHOT</version>
  <name>Example: a credit decision in DMN</name>

  <properties>
    <solvi.version>0.1.0-SNAPSHOT</solvi.version>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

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
            <goals>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <!-- With no engine among the dependencies, the model runs on Apache KIE. -->
  <profiles>
    <profile>
      <id>camunda</id>
      <dependencies>
        <dependency>
          <groupId>org.camunda.bpm.dmn</groupId>
          <artifactId>camunda-engine-dmn</artifactId>
          <version>7.24.0</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
