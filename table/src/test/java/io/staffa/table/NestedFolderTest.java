package io.staffa.table;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Filter;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.reader.Aggregate;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nested columns whose types differ from file to file. */
class NestedFolderTest {
    @TempDir
    Path folder;

    @Test
    void fieldsMatchByNameAndWidenAtAnyDepth() {
        write(
                "a",
                "pos STRUCT<x INT NOT NULL, y FLOAT>, items ARRAY<STRUCT<n TINYINT>>, m MAP<INT, INT>",
                row(List.of(1, 0.1f), row(List.of(2), null), Map.of(3, 4)));
        write(
                "b",
                "pos STRUCT<z STRING, X BIGINT NOT NULL>, items ARRAY<STRUCT<note STRING, n INT>>, m MAP<BIGINT, INT>",
                row(List.of("far", 1L << 40), List.of(), null));
        try (Table table = Table.open(folder)) {
            assertThat(table.schema())
                    .isEqualTo(
                            Schema.parse(
                                    "pos STRUCT<x BIGINT NOT NULL, y FLOAT, z STRING>, items ARRAY<STRUCT<n INT, note STRING>>, m MAP<BIGINT, INT>"));
            assertThat(table.scan().rows())
                    .map(Row::toString)
                    .containsExactly(
                            "{pos={x=1, y=0.1, z=null}, items=[{n=2, note=null}, null], m={3=4}}",
                            "{pos={x=1099511627776, y=null, z=far}, items=[], m=null}");
            assertThat(table.scan()
                            .filter(Filter.isNull("pos.z"))
                            .select("pos.x")
                            .rows())
                    .map(Row::values)
                    .containsExactly(List.of(1L));
            assertThat(table.scan()
                            .groupBy("pos.z")
                            .aggregate(Aggregate.max("pos.x"))
                            .rows())
                    .map(Row::values)
                    .containsExactly(row("far", 1L << 40), row(null, 1L));
        }
    }

    @Test
    void aColumnWithADotIsNeverTakenForAnotherFilesField() {
        write("a", "\"a.b\" INT", row(1));
        write("b", "a STRUCT<b INT>", row(List.of(2)));
        try (Table table = Table.open(folder)) {
            assertThat(table.scan().select("a.b").rows())
                    .map(row -> row.value(0))
                    .containsExactly(1, null);
            assertThat(table.scan().filter(Filter.equal("a.b", 2)).rows()).isEmpty();
        }
    }

    private void write(String name, String schema, List<Object> values) {
        FolderPropertiesTest.write(
                folder.resolve(name), Dataset.generate(schema, 1, i -> values), WriterOptions.defaults());
    }
}
