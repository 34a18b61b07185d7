package io.staffa.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.RandomData;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.IntervalDayVector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.TimeSecVector;
import org.apache.arrow.vector.TimeStampSecTZVector;
import org.apache.arrow.vector.UInt1Vector;
import org.apache.arrow.vector.UInt8Vector;
import org.apache.arrow.vector.UuidVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ArrowBatchesTest {
    private final BufferAllocator allocator = new RootAllocator();

    /** Closing fails if any buffer is still held. */
    @AfterEach
    void nothingLeaks() {
        allocator.close();
    }

    @Test
    void randomRowsComeBackAsTheyWere() {
        for (int seed = 0; seed < 150; seed++) {
            Dice dice = new Dice(seed);
            Dataset data = RandomData.dataset(dice, RandomData.schema(dice), dice.between(0, 200));
            for (int level = 0; level < 4; level++) {
                try (VectorSchemaRoot root = ArrowBatches.toArrow(data.toBatch(), allocator)) {
                    Batch back = ArrowBatches.fromArrow(root);
                    assertThat(back.schema()).isEqualTo(data.schema());
                    assertThat(data.firstDifference(Dataset.of(back.schema(), back)))
                            .as("seed %d", seed)
                            .isEmpty();
                }
                data = nest(dice, data);
            }
        }
    }

    /** Wraps the first column in an array, a map or a struct, with NULL and empty ones among them. */
    private static Dataset nest(Dice dice, Dataset data) {
        Field inner = data.schema().field(0);
        DataType type = dice.oneOf(
                DataType.array(inner.type()),
                DataType.map(DataType.INT, inner.type()),
                DataType.struct(Schema.of(inner)));
        List<List<Object>> rows = new ArrayList<>();
        for (List<Object> row : data.rows()) {
            List<Object> elements =
                    Dice.draw(dice.below(3), () -> dice.pick(data.rows()).get(0));
            Map<Integer, Object> entries = new LinkedHashMap<>();
            elements.forEach(element -> entries.put(entries.size(), element));
            Object value = switch (type.kind()) {
                case ARRAY -> elements;
                case MAP -> entries;
                default -> Collections.singletonMap(inner.name(), row.get(0));
            };
            rows.add(Collections.singletonList(dice.oneIn(5) ? null : value));
        }
        return new Dataset(Schema.of(Field.of("nested", type)), rows);
    }

    @Test
    void arrowSeesTheValuesOfAReloadedRoot() {
        Batch batch = new Batch(Schema.parse("n DECIMAL(30,2), s STRING, a ARRAY<INT>, t TIMESTAMP(3)"));
        LocalDateTime time = LocalDateTime.parse("1969-12-31T23:59:59.500");
        batch.appendRow(null, null, List.of(7, 8), null);
        try (VectorSchemaRoot root = ArrowBatches.toArrow(batch, allocator)) {
            batch.appendRow(new BigDecimal("-1.50"), "é", Arrays.asList(1, null), time);
            batch.column("a").setNull(0);
            ArrowBatches.load(batch, root);
            ValueVectorUtility.validateFull(root);
            assertThat(root.contentToTSVString())
                    .isEqualTo("n\ts\ta\tt\nnull\tnull\tnull\tnull\n-1.50\té\t[1,null]\t" + time + "\n");
        }
    }

    @Test
    void otherTypesWidenWithoutLoss() {
        UInt1Vector small = new UInt1Vector("small", allocator);
        small.setSafe(0, 255);
        UInt8Vector large = new UInt8Vector("large", allocator);
        large.setSafe(0, -1);
        Float2Vector half = new Float2Vector("half", allocator);
        half.setSafe(0, (short) 0xc100);
        DateMilliVector day = new DateMilliVector("day", allocator);
        day.setSafe(0, -86_400_000);
        TimeSecVector time = new TimeSecVector("time", allocator);
        time.setSafe(0, 61);
        TimeStampSecTZVector instant = new TimeStampSecTZVector("instant", allocator, "Asia/Tokyo");
        instant.setSafe(0, 5);
        ViewVarCharVector view = new ViewVarCharVector("view", allocator);
        view.setSafe(0, "longer than twelve bytes".getBytes(UTF_8));
        UuidVector id = new UuidVector("id", allocator);
        id.setSafe(0, new UUID(1, -2));
        try (VectorSchemaRoot root =
                VectorSchemaRoot.of(small, large, half, day, time, instant, view, id, new NullVector("none"))) {
            root.setRowCount(1);
            assertThat(ArrowBatches.fromArrow(root).row(0).values())
                    .containsExactly(
                            (short) 255,
                            new BigDecimal("18446744073709551615"),
                            -2.5f,
                            LocalDate.of(1969, 12, 31),
                            LocalTime.of(0, 1, 1),
                            Instant.ofEpochSecond(5),
                            "longer than twelve bytes",
                            "00000000-0000-0001-ffff-fffffffffffe",
                            null);
        }
    }

    @Test
    void aDictionaryIsDecoded() {
        DictionaryEncoding encoding = new DictionaryEncoding(3, false, null);
        IntVector ids = new IntVector("city", new FieldType(true, encoding.getIndexType(), encoding), allocator);
        try (LargeVarCharVector cities = new LargeVarCharVector("values", allocator);
                VectorSchemaRoot root = VectorSchemaRoot.of(ids)) {
            cities.setSafe(1, "Oban".getBytes(UTF_8));
            cities.setValueCount(2);
            ids.setSafe(0, 1);
            ids.setSafe(1, 0);
            root.setRowCount(3);
            Batch batch = ArrowBatches.fromArrow(
                    root, new DictionaryProvider.MapDictionaryProvider(new Dictionary(cities, encoding)));
            assertThat(Dataset.of(batch.schema(), batch).column("city")).containsExactly("Oban", null, null);
            assertThatThrownBy(() -> ArrowBatches.fromArrow(root)).hasMessageContainingAll("\"city\"", "dictionary");
        }
    }

    @Test
    void runsAreExpanded() {
        var integer = new ArrowType.Int(Integer.SIZE, true);
        var field = new org.apache.arrow.vector.types.pojo.Field(
                "r",
                FieldType.nullable(ArrowType.RunEndEncoded.INSTANCE),
                List.of(
                        org.apache.arrow.vector.types.pojo.Field.notNullable("run_ends", integer),
                        org.apache.arrow.vector.types.pojo.Field.nullable("values", integer)));
        try (FieldVector runs = field.createVector(allocator)) {
            IntVector ends = (IntVector) runs.getChildrenFromFields().get(0);
            IntVector values = (IntVector) runs.getChildrenFromFields().get(1);
            for (int run = 0; run < 3; run++) {
                ends.setSafe(run, 2 * run + 1);
            }
            values.setSafe(0, 7);
            values.setSafe(2, 9);
            ends.setValueCount(3);
            values.setValueCount(3);
            runs.setValueCount(5);
            Batch batch = ArrowBatches.fromArrow(VectorSchemaRoot.of(runs));
            assertThat(Dataset.of(batch.schema(), batch).column("r")).containsExactly(7, null, null, 9, 9);
        }
    }

    @Test
    void whatWouldChangeIsRefusedByName() {
        DateMilliVector day = new DateMilliVector("day", allocator);
        day.setSafe(0, 1);
        try (VectorSchemaRoot days = VectorSchemaRoot.of(day);
                VectorSchemaRoot waits = VectorSchemaRoot.of(new IntervalDayVector("wait", allocator))) {
            days.setRowCount(1);
            assertThatThrownBy(() -> ArrowBatches.fromArrow(days))
                    .hasMessageContainingAll("\"day\"", "does not fit DATE");
            assertThatThrownBy(() -> ArrowBatches.fromArrow(waits)).hasMessageContainingAll("\"wait\"", "Interval");
        }
        Batch batch = new Batch(Schema.parse("a STRING, b INT NOT NULL"));
        batch.column("a").append("text");
        batch.column("b").appendNull();
        assertThatThrownBy(() -> ArrowBatches.toArrow(batch, allocator)).hasMessageContaining("\"b\" is NOT NULL");
    }
}
