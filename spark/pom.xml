<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.staffa</groupId>
    <artifactId>staffa-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>staffa-spark</artifactId>
  <description>The staffa data source for Spark 4.1.</description>

  <dependencyManagement>
    <dependencies>
      <!-- Spark's own, which serves in an installation. -->
      <dependency>
        <groupId>com.github.luben</groupId>
        <artifactId>zstd-jni</artifactId>
        <version>1.5.7-6</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>io.staffa</groupId>
      <artifactId>staffa-hadoop-inputformat</artifactId>
    </dependency>
    <!-- The version that staffa-table needs. Otherwise Maven picks Spark's older one. -->
    <dependency>
      <groupId>org.roaringbitmap</groupId>
      <artifactId>RoaringBitmap</artifactId>
      <version>1.6.14</version>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-client-minicluster</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>5.14.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.staffa</groupId>
      <artifactId>staffa-testdata</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>
            -Xmx2g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.timezone=America/Los_Angeles
            --add-opens=java.base/sun.util.calendar=ALL-UNNAMED
            --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
            --add-opens=java.base/java.nio=ALL-UNNAMED
          </argLine>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/staffa-spark.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <!-- zstd-jni cannot be relocated, and Spark has the same JTS, so its own copies of both serve. -->
              <artifactSet>
                <includes>
                  <include>io.staffa:*</include>
                  <include>org.roaringbitmap:*</include>
                </includes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>org.roaringbitmap</pattern>
                  <shadedPattern>io.staffa.shaded.roaringbitmap</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>org.roaringbitmap:*</artifact>
                  <excludes>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
