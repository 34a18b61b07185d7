<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.staffa</groupId>
    <artifactId>staffa-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>staffa-hadoop-inputformat</artifactId>
  <description>Storage on any Hadoop FileSystem, and the InputFormat and OutputFormat.</description>

  <dependencies>
    <dependency>
      <groupId>io.staffa</groupId>
      <artifactId>staffa-table</artifactId>
    </dependency>
    <dependency>
      <groupId>io.staffa</groupId>
      <artifactId>staffa-writer</artifactId>
    </dependency>
  </dependencies>
</project>
