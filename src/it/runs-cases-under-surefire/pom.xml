<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.acme</groupId>
  <artifactId>runs-cases-under-surefire</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <surefire.version>3.6.1</surefire.version>
    <argLine/>
    <late>late</late>
  </properties>

  <!-- No JUnit of its own: Surefire must start the platform all the same. -->
  <dependencies>
    <dependency>
      <groupId>dev.solvi</groupId>
      <artifactId>solvi-xlsx</artifactId>
      <version>@project.version@</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.solvi</groupId>
      <artifactId>solvi-junit</artifactId>
      <version>@project.version@</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>${surefire.version}</version>
        <configuration>
          <argLine>@{argLine} -Dfrom.argLine="@{late} one"</argLine>
          <systemPropertiesFile>tests.properties</systemPropertiesFile>
          <systemPropertyVariables>
            <from.pom>${project.artifactId} ${surefire.forkNumber}</from.pom>
            <from.user>overridden</from.user>
          </systemPropertyVariables>
          <environmentVariables><FROM_POM>set</FROM_POM></environmentVariables>
          <excludedEnvironmentVariables>FROM_HOST</excludedEnvironmentVariables>
          <workingDirectory>target/work</workingDirectory>
          <additionalClasspathElements><element>${basedir}/src/setup</element></additionalClasspathElements>
          <additionalClasspathDependencies>
            <dependency>
              <groupId>org.codehaus.plexus</groupId>
              <artifactId>plexus-utils</artifactId>
              <version>3.6.2</version>
            </dependency>
          </additionalClasspathDependencies>
          <classpathDependencyExcludes>org.junit.jupiter:*-params</classpathDependencyExcludes>
        </configuration>
      </plugin>
      <plugin>
        <groupId>dev.solvi</groupId>
        <artifactId>solvi-maven-plugin</artifactId>
        <version>@project.version@</version>
        <executions><execution><goals><goal>verify</goal></goals></execution></executions>
      </plugin>
    </plugins>
  </build>
</project>
