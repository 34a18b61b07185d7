package io.staffa.benchmarks.workload;

/** TPC-H Q1's five sums and count per (returnflag, linestatus); its averages follow from those. */
public final class Q1Totals {
    public static final int AGGREGATES = 6;
    private final long[] totals = new long[32 * 32 * AGGREGATES];

    public void add(long flag, long status, long quantity, long price, long discount, long tax) {
        int at = slot(flag, status);
        long discounted = price * (100 - discount);
        totals[at] += quantity;
        totals[at + 1] += price;
        totals[at + 2] += discounted;
        totals[at + 3] += discounted * (100 + tax);
        totals[at + 4] += discount;
        totals[at + 5]++;
    }

    public void add(long flag, long status, int aggregate, long value) {
        totals[slot(flag, status) + aggregate] += value;
    }

    /** Is linear in the totals, so the checksums of parts of the table add up to that of the whole. */
    public long checksum() {
        long checksum = 0;
        for (long total : totals) {
            checksum = 31 * checksum + total;
        }
        return checksum;
    }

    private static int slot(long flag, long status) {
        return (int) (((flag & 31) << 5) | (status & 31)) * AGGREGATES;
    }
}
