package io.staffa.benchmarks.workload;

/**
 * An open file. It may cache metadata and indexes, but not decoded values or results. Every query returns a checksum
 * that all contenders must agree on.
 */
public interface Session extends AutoCloseable {
    /** R1: the total of {@link Queries#R1_COLUMNS}. */
    long sumFourColumns() throws Exception;

    /** R1b: the total of every number and of every string's length in bytes. */
    long scanAllColumns() throws Exception;

    /** TPC-H Q6: revenue in ten-thousandths. */
    long q6() throws Exception;

    /** TPC-H Q1: see {@link Q1Totals}. */
    long q1() throws Exception;

    /** R2: the checksum of the row with this order key and line number 1. */
    long lookupOrder(long orderKey) throws Exception;

    /** R2b: the total of the checksums of the rows with this part key. */
    long lookupPart(long partKey) throws Exception;

    /** R3: count plus sum(l_extendedprice) under five equality filters. */
    long manyFilters() throws Exception;

    /** R3 on a file sorted by {@link Queries#R3_ORDER}, where statistics rule out most rows. */
    default long manyFiltersOnSorted() throws Exception {
        return manyFilters();
    }

    /** The count and the sums of {@link Queries#R1_COLUMNS} in Q1's groups, by a library that groups rows itself. */
    default long groupBy() throws Exception {
        throw new UnsupportedOperationException("This contender does not group rows");
    }

    /** The total of {@link Queries#R1_COLUMNS} under Q1's filter, by a library that adds rows up itself. */
    default long filteredSums() throws Exception {
        throw new UnsupportedOperationException("This contender does not aggregate");
    }

    /** The total of {@link Queries#TWO_COLUMNS}. */
    default long sumTwoColumns() throws Exception {
        throw new UnsupportedOperationException("This contender is not measured on S3");
    }

    /** The total of the checksums of the rows with this l_extendedprice, in hundredths. */
    default long lookupPrice(long price) throws Exception {
        throw new UnsupportedOperationException("This contender is not measured on S3");
    }

    /** The total of the checksums of the {@link TopRows} by l_extendedprice. */
    default long dearestRows() throws Exception {
        throw new UnsupportedOperationException("This contender is not measured on S3");
    }

    /** Returns a view of this session, not to be closed, that scans on so many threads. */
    default Session withThreads(int count) {
        throw new UnsupportedOperationException("This contender is measured on one thread");
    }

    /** R4: the total of the checksums of these rows, given in ascending order. */
    long fetch(long[] rowNumbers) throws Exception;
}
