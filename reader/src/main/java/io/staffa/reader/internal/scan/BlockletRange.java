package io.staffa.reader.internal.scan;

/** What a scan covers: the blocklets from {@code first} up to but not including {@code end}, less any deleted rows. */
public record BlockletRange(int first, int end, DeletedRows deleted) {
    int clamp(int blocklet) {
        return Math.max(first, Math.min(end, blocklet));
    }
}
