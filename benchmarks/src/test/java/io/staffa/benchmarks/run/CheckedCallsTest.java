package io.staffa.benchmarks.run;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.workload.ArraySession;
import io.staffa.benchmarks.workload.Session;
import io.staffa.benchmarks.workload.Workload;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CheckedCallsTest {
    private static final double SCALE = 0.003;

    @ParameterizedTest
    @EnumSource(Workload.class)
    void everyWorkloadNoticesWrongValues(Workload workload, @TempDir Path root) throws Exception {
        LineItems data = new LineItems(SCALE);
        DataFolder folder = new DataFolder(root, SCALE);
        Files.createDirectories(folder.path());
        Session right = new ArraySession(data);
        Answers.compute(workload, right, SCALE, data.rowCount()).save(folder.answers(workload));
        CheckedCalls calls = new CheckedCalls(workload, folder);
        for (int i = 0; i < 200; i++) {
            calls.callNext(right);
        }

        long[] prices = data.numbers(Column.EXTENDED_PRICE);
        for (int row = 0; row < data.rowCount(); row++) {
            prices[row]++;
        }
        assertThatThrownBy(() -> calls.callNext(new ArraySession(data)))
                .hasMessageStartingWith("Wrong answer")
                .hasMessageContaining(workload.key());
    }
}
