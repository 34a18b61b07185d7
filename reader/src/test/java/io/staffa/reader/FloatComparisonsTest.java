package io.staffa.reader;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FloatComparisonsTest {
    private static final Dataset ROWS = Dataset.generate(
            "n INT, f FLOAT", 2, i -> i == 0 ? row(16_777_217, 16_777_216f) : row(1, Float.POSITIVE_INFINITY));

    @TempDir
    Path folder;

    @Test
    void aLiteralPastTheGreatestFloatIsNotInfinity() {
        assertThat(matches(Filter.equal("f", 1e300))).isEmpty();
        assertThat(matches(Filter.greater("f", 1e300))).containsExactly(1);
    }

    @Test
    void anIntegerColumnIsNotRoundedToAFloat() {
        assertThat(matches(new Filter.ColumnComparison("n", Filter.Operator.GREATER, "f")))
                .containsExactly(16_777_217);
    }

    private List<Object> matches(Filter filter) {
        try (StaffaReader reader =
                TestFiles.open(folder, ROWS, WriterOptions.defaults().overwrite())) {
            return reader.scan().filter(filter).rows().stream()
                    .map(found -> found.value("n"))
                    .toList();
        }
    }
}
