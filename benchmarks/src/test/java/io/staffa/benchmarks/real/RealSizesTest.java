package io.staffa.benchmarks.real;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RealSizesTest {
    @TempDir
    Path folder;

    @Test
    void citiesAreSortedStablyAndKeepNamibia() throws Exception {
        Files.writeString(folder.resolve("cities.csv"), """
                name,country,admin1,lon,lat
                Windhoek,NA,,17.08,-22.56
                Buchs,CH,ZH,8.44,47.46
                Buchs,CH,SG,9.47,47.17
                """);

        List<RealColumn> columns = DataSet.CITIES.load(folder).columns();

        assertThat(columns.get(1).values()).containsExactly("CH", "CH", "NA");
        assertThat(columns.get(2).values()).containsExactly("ZH", "SG", null);
    }

    @Test
    void refusesAFileThatReadsBackDifferently() {
        RealTable unsorted = new RealTable(
                List.of(new RealColumn("id", RealColumn.Type.BIGINT, new ArrayList<>(List.of(2L, 1L)))), "id");

        assertThatThrownBy(() -> RealSizes.checkedSize(new StaffaFormat(), unsorted, folder.resolve("ids")))
                .hasMessage("ids does not hold the rows that were written to it");
    }
}
