package io.staffa.convert.internal.importing.conversion;

import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.internal.value.InputColumn;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConversionTest {
    @Test
    void nestedValuesConvertPartByPart() {
        assertThat(convert(
                        row(row(1, Map.of("2", 3)), null, row(null, Map.of())),
                        "ARRAY<STRUCT<a INT, b MAP<STRING, INT>>>",
                        "ARRAY<STRUCT<B MAP<INT, DOUBLE>, c DATE, a INT>>"))
                .hasToString("[{B={2=3.0}, c=null, a=1}, null, {B={}, c=null, a=null}]");
    }

    @Test
    void nothingIsDroppedOrMerged() {
        assertThatThrownBy(() -> convert(row(1, 2), "STRUCT<a INT, b INT>", "STRUCT<a INT>"))
                .hasMessageContaining("does not fit STRUCT<a INT>");
        assertThatThrownBy(() -> convert(row(1), "STRUCT<a INT>", "STRUCT<a INT, b INT NOT NULL>"))
                .hasMessageContaining("NOT NULL");
        assertThatThrownBy(() -> convert(Map.of("true", 1, "TRUE", 2), "MAP<STRING, INT>", "MAP<BOOLEAN, INT>"))
                .hasMessageContaining("twice");
    }

    @Test
    void textKeepsItsBytesAsBinary() {
        BytesVector in = new BytesVector(DataType.STRING);
        BytesVector out = new BytesVector(DataType.BINARY);
        in.appendBytes(new byte[] {'a', -23}, 0, 2);
        new Conversion(in.type(), Field.of("x", out.type())).append(in, 0, out);
        assertThat(out.bytesAt(0)).containsExactly('a', -23);
    }

    @Test
    void schemasMergeAtAnyDepth() {
        List<List<InputColumn>> files = Stream.of(
                        "a INT NOT NULL, m MAP<INT, STRUCT<x FLOAT>>", "M MAP<BIGINT, STRUCT<y DATE, x INT>>")
                .map(schema -> InputColumn.allOf("in", Schema.parse(schema)))
                .toList();
        assertThat(CommonSchema.of(files, DeclaredColumns.NONE))
                .isEqualTo(Schema.parse("a INT, m MAP<BIGINT, STRUCT<x DOUBLE, y DATE>>"));
    }

    private static Object convert(Object value, String from, String to) {
        ColumnVector in = ColumnVector.of(DataType.parse(from));
        ColumnVector out = ColumnVector.of(DataType.parse(to));
        in.append(value);
        new Conversion(in.type(), Field.of("x", out.type())).append(in, 0, out);
        return out.value(0);
    }
}
