package io.staffa.benchmarks.service;

import java.nio.file.Path;

/** Where the servers' programs lie: the {@code staffa} command, PostgreSQL's folder, and {@code redis-server}. */
public record Programs(Path staffa, Path postgresFolder, Path redis) {}
