package io.staffa.benchmarks.importing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputCheckTest {
    @Test
    void onlyTheRightValuesInTheRightOrderPass(@TempDir Path folder) throws IOException, SQLException {
        LineItems data = new LineItems(0.001);
        Path csv = folder.resolve("it's.csv");
        Path parquet = folder.resolve("out.parquet");
        LineItemCsv.write(data, csv);
        ImportBenchmark.duckDbMillis(csv, parquet);
        LineItems sorted = data.sortedBy(List.of(Column.SHIP_DATE));
        OutputCheck.ofParquet(parquet, sorted);
        assertThatThrownBy(() -> OutputCheck.ofParquet(parquet, data)).hasMessageContaining("row 0");
        sorted.numbers(Column.TAX)[77]++;
        assertThatThrownBy(() -> OutputCheck.ofParquet(parquet, sorted)).hasMessageContainingAll("row 77", "l_tax");
    }
}
