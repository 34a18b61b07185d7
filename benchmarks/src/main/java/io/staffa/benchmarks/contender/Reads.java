package io.staffa.benchmarks.contender;

/** The bytes read from a file, and the calls that read them. */
public record Reads(long bytes, long calls) {
    public static final Reads NONE = new Reads(0, 0);

    public Reads plus(Reads other) {
        return new Reads(bytes + other.bytes, calls + other.calls);
    }

    public Reads minus(Reads other) {
        return new Reads(bytes - other.bytes, calls - other.calls);
    }
}
