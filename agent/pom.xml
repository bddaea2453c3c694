<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>outrigger</groupId>
    <artifactId>outrigger-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>agent</artifactId>
  <description>The agent. Builds target/outrigger.jar.</description>

  <dependencies>
    <dependency>
      <groupId>outrigger</groupId>
      <artifactId>agent-config</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <version>1.18.17</version>
    </dependency>
    <dependency>
      <groupId>org.hdrhistogram</groupId>
      <artifactId>HdrHistogram</artifactId>
      <version>2.2.2</version>
    </dependency>
    <dependency>
      <groupId>com.blogspot.mydailyjava</groupId>
      <artifactId>weak-lock-free</artifactId>
      <version>0.18</version>
    </dependency>

    <!-- Each of these is loaded only when its feature is used. -->
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy-agent</artifactId>
      <version>1.18.17</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>io.prometheus</groupId>
      <artifactId>prometheus-metrics-exposition-textformats</artifactId>
      <version>1.10.0</version>
    </dependency>

    <!-- An adapter compiles against the oldest version that it supports. -->
    <dependency>
      <groupId>org.apache.httpcomponents</groupId>
      <artifactId>httpclient</artifactId>
      <version>4.3</version>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>commons-httpclient</groupId>
      <artifactId>commons-httpclient</artifactId>
      <version>3.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents</groupId>
      <artifactId>httpasyncclient</artifactId>
      <version>4.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.client5</groupId>
      <artifactId>httpclient5</artifactId>
      <version>5.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.squareup.okio</groupId>
      <artifactId>okio</artifactId>
      <version>1.6.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.projectreactor.netty</groupId>
      <artifactId>reactor-netty</artifactId>
      <version>0.9.25.RELEASE</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The adapter of java.net.http is loaded by name, and only where that client exists. -->
      <plugin>
        <!-- The compiler does not notice when the classes that these depend on have changed. -->
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <id>java-11</id>
            <phase>initialize</phase>
            <goals>
              <goal>clean</goal>
            </goals>
            <configuration>
              <excludeDefaultDirectories>true</excludeDefaultDirectories>
              <filesets>
                <fileset>
                  <directory>${project.build.outputDirectory}/outrigger/http/jdk/linked</directory>
                </fileset>
              </filesets>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <excludes>
                <exclude>outrigger/http/jdk/linked/**</exclude>
              </excludes>
            </configuration>
          </execution>
          <execution>
            <id>java-11</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>11</release>
              <implicit>none</implicit>
              <includes>
                <include>outrigger/http/jdk/linked/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- The weaver's test defines the bridge, and that of the fields reads by offset. -->
          <argLine>--add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/jdk.internal.misc=ALL-UNNAMED</argLine>
        </configuration>
      </plugin>
      <!-- The plain jar serves the benchmarks. On a class path, its launcher would hide the real one. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <excludes>
            <exclude>java/**</exclude>
            <exclude>outrigger/launch/**</exclude>
          </excludes>
        </configuration>
      </plugin>
      <!-- Only the launcher is a class to the application. The rest is data for the agent's own loader. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <target>
                <delete file="${project.build.directory}/outrigger.jar" quiet="true"/>
                <jar destfile="${project.build.directory}/outrigger.jar" filesonly="true">
                  <manifest>
                    <attribute name="Premain-Class" value="outrigger.launch.Launcher"/>
                    <attribute name="Agent-Class" value="outrigger.launch.Launcher"/>
                    <attribute name="Main-Class" value="outrigger.launch.Launcher"/>
                    <attribute name="Can-Retransform-Classes" value="true"/>
                    <attribute name="Implementation-Title" value="Outrigger"/>
                    <attribute name="Implementation-Version" value="${project.version}"/>
                  </manifest>
                  <fileset dir="${project.build.outputDirectory}" includes="outrigger/launch/*.class"/>
                  <mappedresources>
                    <restrict>
                      <resources>
                        <fileset dir="${project.build.outputDirectory}" excludes="outrigger/launch/**"/>
                        <archives>
                          <zips>
                            <restrict>
                              <path refid="maven.runtime.classpath"/>
                              <name name="**/*.jar"/>
                            </restrict>
                          </zips>
                        </archives>
                      </resources>
                      <not>
                        <or>
                          <name name="META-INF/**"/>
                          <name name="com/google/errorprone/**"/>
                          <!-- Of Byte Buddy, the weaver uses only the bytecode core. -->
                          <name regex="^net/bytebuddy/(?!agent/|jar/asm/((commons|signature)/)?[^/]+$|utility/StreamDrainer)"/>
                        </or>
                      </not>
                    </restrict>
                    <globmapper from="*.class" to="outrigger/private/*.classdata"/>
                  </mappedresources>
                  <zipfileset src="${net.bytebuddy:byte-buddy:jar}" includes="META-INF/LICENSE,META-INF/NOTICE,META-INF/licenses/*"/>
                </jar>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
