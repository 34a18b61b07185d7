package io.staffa.benchmarks.real;

/** How a peer is set up. Both use zstd level 3. */
enum Tuning {
    DEFAULT,
    COMPACT
}
