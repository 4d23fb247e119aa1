<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.acme</groupId>
  <artifactId>passes-the-gallery</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.solvi</groupId>
      <artifactId>solvi-core</artifactId>
      <version>@project.version@</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>dev.solvi</groupId>
        <artifactId>solvi-maven-plugin</artifactId>
        <version>@project.version@</version>
        <executions>
          <execution>
            <id>clinical-screening</id>
            <goals><goal>verify</goal></goals>
            <configuration>
              <cases><path>@shared.data@/gallery/clinical-screening</path></cases>
              <task>com.acme.ClinicalScreening</task>
            </configuration>
          </execution>
          <execution>
            <id>release-rollout</id>
            <goals><goal>verify</goal></goals>
            <configuration>
              <cases><path>@shared.data@/gallery/release-rollout</path></cases>
              <task>com.acme.ReleaseRollout</task>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
