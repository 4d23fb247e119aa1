<?xml version="1.0" encoding="UTF-8"?>
<!-- Takes releases from the user's local repository first. No snapshots: one may be an older solvi. -->
<settings>
  <profiles>
    <profile>
      <id>user-repository</id>
      <repositories>
        <repository>
          <id>user-repository</id>
          <url>@localRepositoryUrl@</url>
          <releases><checksumPolicy>ignore</checksumPolicy></releases>
          <snapshots><enabled>false</enabled></snapshots>
        </repository>
      </repositories>
      <pluginRepositories>
        <pluginRepository>
          <id>user-repository</id>
          <url>@localRepositoryUrl@</url>
          <releases><checksumPolicy>ignore</checksumPolicy></releases>
          <snapshots><enabled>false</enabled></snapshots>
        </pluginRepository>
      </pluginRepositories>
      <properties>
        <!-- These forks are too short to gain from the optimising compiler. -->
        <argLine>-XX:TieredStopAtLevel=1</argLine>
      </properties>
    </profile>
  </profiles>
  <activeProfiles>
    <activeProfile>user-repository</activeProfile>
  </activeProfiles>
</settings>
