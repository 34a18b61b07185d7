package io.staffa.reader.internal.scan;

/** The blocklets that a scan covers: from {@code first}, up to but not including {@code end}. */
public record BlockletRange(int first, int end) {
    int clamp(int blocklet) {
        return Math.max(first, Math.min(end, blocklet));
    }
}
