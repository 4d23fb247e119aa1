<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.solvi</groupId>
    <artifactId>solvi-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>solvi-maven-plugin</artifactId>
  <packaging>maven-plugin</packaging>
  <name>solvi</name>
  <description>Guards the decisions that Java code makes: runs JSON cases against existing methods and catalogs, and fails the build when an answer changes.</description>

  <prerequisites>
    <maven>${maven.oldest}</maven>
  </prerequisites>

  <properties>
    <!-- The Maven that builds the projects in src/it. Set it to try another version. -->
    <invoker.mavenHome>${maven.home}</invoker.mavenHome>
    <!-- The invoker's own Groovy does not run on Java 25. -->
    <groovy.version>4.0.31</groovy.version>
    <!-- Only for Maven itself. The fork, where classes are instrumented, still verifies them. -->
    <it.mavenOpts>${short.run} -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote</it.mavenOpts>
    <it.data>none</it.data>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.solvi</groupId>
      <artifactId>solvi-launcher</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-utils</artifactId>
      <version>3.6.2</version>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-plugin-api</artifactId>
      <version>${maven.oldest}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven</groupId>
      <artifactId>maven-core</artifactId>
      <version>${maven.oldest}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.maven.plugin-tools</groupId>
      <artifactId>maven-plugin-annotations</artifactId>
      <version>3.16.0</version>
      <scope>provided</scope>
    </dependency>

    <!-- So that they are built first, and installed for the projects in src/it. -->
    <dependency>
      <groupId>dev.solvi</groupId>
      <artifactId>solvi-junit</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.solvi</groupId>
      <artifactId>solvi-regions</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.solvi</groupId>
      <artifactId>solvi-spring-boot-starter</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>

    <!-- Before `package`, core and the engine are folders of classes without their relocated libraries. -->
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-analysis</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-plugin-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <goalPrefix>solvi</goalPrefix>
          <helpPackageName>dev.solvi.maven.help</helpPackageName>
          <requiredJavaVersion>17</requiredJavaVersion>
        </configuration>
        <executions>
          <execution>
            <id>help-goal</id>
            <goals>
              <goal>helpmojo</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <!-- Adds the launcher's options to the descriptors, which are written earlier in this phase. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.4</version>
        <executions>
          <execution>
            <id>describe-options</id>
            <phase>process-classes</phase>
            <goals>
              <goal>java</goal>
            </goals>
            <configuration>
              <mainClass>dev.solvi.maven.DescriptorWriter</mainClass>
              <skip>false</skip>
              <arguments>
                <argument>${project.build.outputDirectory}/META-INF/maven/plugin.xml</argument>
                <argument>${project.build.outputDirectory}/META-INF/maven/${project.groupId}/${project.artifactId}/plugin-help.xml</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-invoker-plugin</artifactId>
        <!-- Later versions run one script at a time, and the scripts run most of the builds. -->
        <version>3.6.1</version>
        <dependencies>
          <dependency>
            <groupId>org.apache.groovy</groupId>
            <artifactId>groovy</artifactId>
            <version>${groovy.version}</version>
          </dependency>
          <dependency>
            <groupId>org.apache.groovy</groupId>
            <artifactId>groovy-json</artifactId>
            <version>${groovy.version}</version>
          </dependency>
          <dependency>
            <groupId>org.apache.groovy</groupId>
            <artifactId>groovy-xml</artifactId>
            <version>${groovy.version}</version>
          </dependency>
        </dependencies>
        <configuration>
          <projectsDirectory>${project.basedir}/../src/it</projectsDirectory>
          <cloneProjectsTo>${project.build.directory}/it</cloneProjectsTo>
          <localRepositoryPath>${project.build.directory}/it-repository</localRepositoryPath>
          <!-- Also installs solvi-junit and solvi-regions there. -->
          <scope>test</scope>
          <settingsFile>${project.basedir}/../src/it/settings.xml</settingsFile>
          <mergeUserSettings>true</mergeUserSettings>
          <!-- Alone and first, so that no two builds fetch Maven's own plugins at once. -->
          <setupIncludes>
            <setupInclude>gates-a-plain-project/pom.xml</setupInclude>
          </setupIncludes>
          <parallelThreads>2</parallelThreads>
          <goals>
            <goal>solvi:test</goal>
          </goals>
          <mavenOpts>${it.mavenOpts}</mavenOpts>
          <timeoutInSeconds>300</timeoutInSeconds>
          <streamLogsOnFailures>true</streamLogsOnFailures>
          <!-- The scripts run further builds through dev.solvi.maven.it.Project. -->
          <postBuildHookScript>verify</postBuildHookScript>
          <addTestClassPath>true</addTestClassPath>
          <scriptVariables>
            <mavenHome>${invoker.mavenHome}</mavenHome>
            <mavenOpts>${it.mavenOpts}</mavenOpts>
            <settingsTemplate>${project.basedir}/../src/it/settings.xml</settingsTemplate>
            <userRepository>${settings.localRepository}</userRepository>
            <sharedData>${it.data}</sharedData>
          </scriptVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>install</goal>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- For data in another place: -Pgallery -Dshared.data=/absolute/path -->
    <profile>
      <id>gallery</id>
      <activation>
        <file>
          <exists>${basedir}/../../shared/data/gallery</exists>
        </file>
      </activation>
      <properties>
        <it.data>${shared.data}</it.data>
      </properties>
    </profile>
    <profile>
      <id>skip-tests</id>
      <activation>
        <property>
          <name>skipTests</name>
          <value>true</value>
        </property>
      </activation>
      <properties>
        <invoker.skip>true</invoker.skip>
      </properties>
    </profile>
    <profile>
      <id>skip-test-compilation</id>
      <activation>
        <property>
          <name>maven.test.skip</name>
          <value>true</value>
        </property>
      </activation>
      <properties>
        <invoker.skip>true</invoker.skip>
      </properties>
    </profile>
  </profiles>
</project>
