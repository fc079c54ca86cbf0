<?xml version="1.0" encoding="UTF-8"?>
<!-- Only a class path: Trino with Hadoop's file systems, which are how it reads file: locations. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.skep</groupId>
  <artifactId>trino-check</artifactId>
  <version>0</version>
  <dependencies>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-testing</artifactId>
      <version>483</version>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-hive</artifactId>
      <version>483</version>
    </dependency>
    <dependency>
      <groupId>io.trino</groupId>
      <artifactId>trino-hdfs</artifactId>
      <version>483</version>
    </dependency>
  </dependencies>
</project>
