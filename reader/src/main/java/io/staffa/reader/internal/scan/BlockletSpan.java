package io.staffa.reader.internal.scan;

/** Where a blocklet lies in its file, and how many rows it holds. */
public record BlockletSpan(long offset, long bytes, int rows) {}
