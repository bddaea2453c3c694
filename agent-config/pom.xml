<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>outrigger</groupId>
    <artifactId>outrigger-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>agent-config</artifactId>
  <description>Turns HOCON into immutable, validated settings.</description>

  <dependencies>
    <dependency>
      <groupId>com.typesafe</groupId>
      <artifactId>config</artifactId>
      <version>1.4.10</version>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <SETTINGS_TEST_DEADLINE>7s</SETTINGS_TEST_DEADLINE>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
