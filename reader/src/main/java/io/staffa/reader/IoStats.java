package io.staffa.reader;

/** The size of a file, and the bytes and calls that a reader has asked of its storage. */
public record IoStats(long bytesTotal, long bytesRead, long readCalls) {}
