package io.staffa.format.internal.index;

import static io.staffa.format.internal.Zones.ZONE_ROWS;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.Zones;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.io.Place;
import io.staffa.format.internal.io.Source;
import io.staffa.format.internal.stream.ReadContext;
import io.staffa.format.storage.Storage;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What every registered kind of index must do. Each is built and asked alone, with no bounds or sort key beside it to
 * hide its faults, and compared with a loop over the values.
 */
class IndexContractTest {
    /** Enough for a tree of three levels. */
    private static final int MANY_ROWS = 280_000;

    @TempDir
    Path folder;

    static List<String> kinds() {
        return IndexKinds.ALL.stream().map(IndexKind::name).toList();
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void findsEveryRowOfAnyNumber(String kind) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        long[] special = {-1, Long.MIN_VALUE, Long.MAX_VALUE, 0};
        check(
                kind,
                DataType.BIGINT,
                MANY_ROWS,
                () -> random.nextInt(4) == 0 ? special[random.nextInt(4)] : (long) random.nextInt(-30_000, 30_000) * 3);
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void treatsBothZerosAndAllNaNsAsEqual(String kind) throws IOException {
        SplittableRandom random = new SplittableRandom(2);
        double[] special = {
            0.0, -0.0, Double.NaN, Double.longBitsToDouble(-1), Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY
        };
        check(
                kind,
                DataType.DOUBLE,
                10_000,
                () -> random.nextBoolean() ? special[random.nextInt(6)] : random.nextInt(500) / 4.0);
    }

    static List<String> kindsOfText() {
        return IndexKinds.ALL.stream()
                .filter(kind -> kind.takes(DataType.STRING))
                .map(IndexKind::name)
                .toList();
    }

    @ParameterizedTest
    @MethodSource("kindsOfText")
    void tellsApartStringsThatDifferOnlyPastTheirBounds(String kind) throws IOException {
        SplittableRandom random = new SplittableRandom(3);
        String[] starts = {"", "\0", "k".repeat(300), "😀"};
        check(
                kind,
                DataType.STRING,
                15_000,
                () -> starts[random.nextInt(4)] + (random.nextInt(9) == 0 ? "" : random.nextInt(4000)));
    }

    @ParameterizedTest
    @MethodSource("kinds")
    void coversOneRow(String kind) throws IOException {
        DataType wide = DataType.decimal(30, 2);
        check(
                kind,
                requireNonNull(IndexKinds.named(kind)).takes(wide) ? wide : DataType.decimal(18, 2),
                1,
                () -> new BigDecimal("-1.25"));
    }

    private void check(String name, DataType type, int rows, Supplier<Object> next) throws IOException {
        IndexKind kind = requireNonNull(IndexKinds.named(name));
        ColumnVector values = ColumnVector.of(type);
        for (int row = 0; row < rows; row++) {
            values.append(row % 17 == 16 ? null : next.get());
        }
        List<ColumnVector> columns = kind.takesSecondColumn() ? List.of(values, values) : List.of(values);
        ByteWriter out = new ByteWriter();
        Extent header = Entries.build(kind, columns, IndexOutput.to(out));
        try (Source source = new Source(
                Storage.local()
                        .open(Files.write(folder.resolve("index"), out.toByteArray())
                                .toString()),
                new Cache(1 << 20))) {
            Index index = new IndexSite(
                            source,
                            header,
                            kind,
                            columns.stream().map(ColumnVector::type).toList(),
                            values.size(),
                            Place.of("index"))
                    .open();
            ReadContext context = new ReadContext(source);
            for (int trial = 0; trial < 12; trial++) {
                Object a = next.get();
                Object b = next.get();
                for (Filter filter : List.of(
                        Filter.equal("#0", a),
                        Filter.in("#0", a, b),
                        Filter.less("#0", a),
                        Filter.not(Filter.notDistinctFrom("#0", a)),
                        Filter.isNull("#0"))) {
                    if (Binder.bind(filter, Schemas.unnamed(List.of(type))).condition()
                            instanceof Condition.InSet condition) {
                        checkHits(index.find(condition, context), condition, values);
                    }
                }
            }
            checkUsefulness(index, values, context);
            checkVerification(index, kind, columns, context);
            context.close();
        }
    }

    private static void checkHits(Index.Hits hits, Condition.InSet condition, ColumnVector values) {
        if (hits == null) {
            return;
        }
        RowSet marked = new RowSet(values.size());
        hits.marker().accept(marked);
        assertThat(marked.count()).isEqualTo(hits.count());
        BitSet found = new BitSet();
        int[] positions = new int[ZONE_ROWS];
        for (int zone = 0; zone < Zones.count(values.size()); zone++) {
            for (int i = marked.rowsOf(zone, positions) - 1; i >= 0; i--) {
                found.set(zone * ZONE_ROWS + positions[i]);
            }
        }
        int[] wrong = IntStream.range(0, values.size())
                .filter(row -> {
                    boolean matches = values.isNull(row)
                            ? condition.nullMatches()
                            : condition.set().contains(values, row);
                    return matches ? !found.get(row) : hits.exact() && found.get(row);
                })
                .toArray();
        assertThat(wrong).isEmpty();
    }

    /** An index that never answered would pass the rest. */
    private static void checkUsefulness(Index index, ColumnVector values, ReadContext context) {
        int ruledOut = 0;
        for (long i = 0; i < 100; i++) {
            Object absent = values.type().kind() == TypeKind.STRING ? "absent" + i : (Object) (1_000_001 + i);
            Condition condition = Binder.bind(Filter.equal("#0", absent), Schemas.unnamed(List.of(values.type())))
                    .condition();
            Index.Hits hits = index.find((Condition.InSet) condition, context);
            ruledOut += hits != null && hits.count() == 0 ? 1 : 0;
        }
        assertThat(ruledOut).isGreaterThanOrEqualTo(95);
    }

    private static void checkVerification(
            Index index, IndexKind kind, List<ColumnVector> columns, ReadContext context) {
        Index.Check right = index.check(context);
        right.add(Entries.of(kind, columns, 0));
        right.finish();

        ColumnVector other = ColumnVector.of(columns.get(0).type());
        IntStream.range(0, 50)
                .forEach(i ->
                        other.append(other.type().kind() == TypeKind.STRING ? "absent" + i : (Object) (2_000_000 + i)));
        Index.Check wrong = index.check(context);
        assertThatThrownBy(() -> {
                    wrong.add(Entries.of(kind, Collections.nCopies(columns.size(), other), 0));
                    wrong.finish();
                })
                .isInstanceOf(MalformedException.class);
    }
}
