package io.staffa.reader.internal.source;

/** Sums over some files, or parts of them. */
public record Totals(int files, long rows, long bytes, long blocklets, long zones) {
    public static final Totals NONE = new Totals(0, 0, 0, 0, 0);

    public Totals minus(Totals other) {
        return new Totals(
                files - other.files,
                rows - other.rows,
                bytes - other.bytes,
                blocklets - other.blocklets,
                zones - other.zones);
    }

    public Totals withRows(long count) {
        return new Totals(files, count, bytes, blocklets, zones);
    }

    public Totals plus(Totals other) {
        return new Totals(
                files + other.files,
                rows + other.rows,
                bytes + other.bytes,
                blocklets + other.blocklets,
                zones + other.zones);
    }
}
