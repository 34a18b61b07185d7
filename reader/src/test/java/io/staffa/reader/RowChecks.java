package io.staffa.reader;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.testdata.Dataset;
import io.staffa.testdata.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares the rows of a query with the oracle's. */
final class RowChecks {
    private RowChecks() {}

    static void assertRows(List<Execution> executions, Query query, Dataset rows) {
        Dataset expected = query.onRows().apply(rows);
        Execution.checkEach(
                executions, query, scan -> TestFiles.assertAnswer(query.onScan().apply(scan), expected));
    }

    /** Checks {@link Scan#forEachBatch}, whose rows are in order only on one thread. */
    static void assertBatches(List<Execution> executions, Query query, Dataset rows) {
        Dataset expected = query.onRows().apply(rows);
        for (Execution execution : executions) {
            TestFiles.checking(execution + ", batch by batch: " + query, () -> {
                List<List<Object>> found = Collections.synchronizedList(new ArrayList<>());
                ScanStats stats = query.onScan().apply(execution.scan()).forEachBatch(batch -> {
                    assertThat(batch.schema()).isEqualTo(expected.schema());
                    found.addAll(TestFiles.read(batch).rows());
                });
                assertThat(stats.rowsReturned()).as("rows returned").isEqualTo(expected.rowCount());
                if (execution.threads() == 1) {
                    TestFiles.assertSame(new Dataset(expected.schema(), found), expected);
                } else {
                    assertInAnyOrder(found, expected.rows());
                }
            });
        }
    }

    private static void assertInAnyOrder(List<List<Object>> actual, List<List<Object>> expected) {
        assertThat(actual.size()).as("rows").isEqualTo(expected.size());
        Map<List<Object>, Integer> unclaimed = new HashMap<>();
        actual.forEach(row -> unclaimed.merge(identity(row), 1, Integer::sum));
        for (List<Object> row : expected) {
            if (unclaimed.merge(identity(row), -1, Integer::sum) < 0) {
                throw new AssertionError("too few rows are " + Values.describe(row));
            }
        }
    }

    /** Returns a list that equals another's only if their values are {@link Values#identical}. */
    private static List<Object> identity(List<Object> row) {
        List<Object> identity = new ArrayList<>(row);
        identity.replaceAll(value -> value instanceof byte[] bytes
                ? ByteBuffer.wrap(bytes)
                : Values.isFloat(value) || value instanceof List || value instanceof Map
                        ? Values.describe(value)
                        : value);
        return identity;
    }
}
