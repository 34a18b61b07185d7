package io.staffa.golden;

import static io.staffa.golden.Formula.ID;
import static io.staffa.golden.Formula.column;
import static io.staffa.golden.Formula.list;
import static io.staffa.golden.Formula.map;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.table.Alteration;
import io.staffa.table.TableChange;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.table.internal.change.ChangeSet;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The committed table of manifest format 2: its history, and what each version holds. Frozen, as {@link Formula} says. */
final class GoldenHistory {
    /** An erasure gave up version 1. */
    static final int OLDEST = 2;

    /** By version, from 1. */
    static final List<String> OPERATIONS = List.of(
            "create", "erase", "append", "delete", "alter", "alter", "append", "mark", "upsert", "delete", "alter",
            "delete", "restore", "append");

    static final int NEWEST = OPERATIONS.size();

    /** Rows from this id on were written after the columns were added. */
    private static final int FIRST_LATE = 140;

    private GoldenHistory() {}

    /** Returns a version's rows, by id. */
    static Dataset rows(int version) {
        int end = version < 3 ? 100 : version < 7 ? 140 : version < 9 ? 180 : version < 14 ? 190 : 200;
        return Formula.rows(
                columns(version),
                IntStream.range(version == 12 ? 150 : 0, end)
                        .filter(id -> version < 2 || id != 7)
                        .filter(id -> version < 4 || id < 40 || id > 59)
                        .filter(id -> version < 10 || id < 95 || id > 139));
    }

    /** Returns a version's marks, under the names that the log has for them. */
    static Map<String, String> marks(int version) {
        Map<String, String> marks = new TreeMap<>();
        for (int earlier = 1; earlier <= version; earlier++) {
            if (earlier != 12 || version == 12) {
                marksSetBy(earlier).forEach((name, value) -> marks.put("mark:" + name, value));
            }
            if (isLoad(earlier)) {
                marks.put("load:batch " + earlier, Integer.toString(earlier));
            }
        }
        return marks;
    }

    static List<Formula> columns(int version) {
        boolean altered = version >= 5;
        List<Formula> columns = new ArrayList<>(List.of(
                ID,
                column("shop STRING", id -> "shop" + id % 7).nullEvery(19),
                column((version >= 11 ? "tag" : altered ? "label" : "code") + " STRING", id -> "code" + id),
                altered
                        ? column("units BIGINT", id -> (long) (id % 90))
                        : column("units SMALLINT", id -> (short) (id % 90)),
                box(version).nullEvery(8),
                altered
                        ? column(
                                "items ARRAY<STRUCT<article INT, price DOUBLE>>",
                                id -> list(id % 3, item -> map("article", id + item, "price", id / 4.0)))
                        : column(
                                "items ARRAY<STRUCT<sku INT, price FLOAT>>",
                                id -> list(id % 3, item -> map("sku", id + item, "price", id / 4f))),
                rates(version),
                version >= 7 ? column("note DOUBLE", id -> late(id, id / 2.0)) : column("note STRING", id -> null),
                column("spare STRING", id -> null)));
        if (!altered) {
            columns.add(3, column("secret STRING", id -> "secret" + id));
        }
        if (version >= 6) {
            columns.add(column("secret INT", id -> late(id, -id)));
        }
        if (version >= 6 && version < 11) {
            columns.add(column("code STRING", id -> late(id, "new" + id)));
        }
        return columns;
    }

    static void write(Path path) {
        TableEditor editor = TableEditor.at(path);
        TableOptions options = TableOptions.defaults()
                .layout(WriterOptions.defaults()
                        .sortBy("id")
                        .index("bloom:code")
                        .index("inverted:box.side")
                        .metadata("owner", "stores"))
                .files(2)
                .retention(Duration.ofDays(1_000_000));
        append(editor.begin(options), 1, 0, 100);
        editor.erase(Filter.equal("id", 7));
        append(editor.begin(), 3, 100, FIRST_LATE);
        editor.delete(Filter.between("id", 40, 59));
        editor.alter(
                new Alteration.Rename("code", "label"),
                new Alteration.Rename("box.side", "edge"),
                new Alteration.Rename("items.sku", "article"),
                new Alteration.Drop("secret"),
                new Alteration.Drop("box.tint"),
                new Alteration.Drop("rates.low"),
                new Alteration.Widen("units", DataType.BIGINT),
                new Alteration.Widen("items.price", DataType.DOUBLE));
        editor.alter(
                new Alteration.Add("secret", DataType.INT),
                new Alteration.Add("code", DataType.STRING),
                new Alteration.Add("box.tint", DataType.STRING),
                new Alteration.Add("rates.low", DataType.INT),
                new Alteration.SortBy("shop DESC, id"),
                new Alteration.PartitionBy("hash(label)", 2));
        append(editor.begin(), 7, FIRST_LATE, 180);
        commit(editor.begin(), 8);

        TableChange upsert = editor.begin();
        ((ChangeSet) upsert).leaveUntyped(Set.of(List.of("spare")));
        Dataset changed = Formula.rows(columns(9), IntStream.range(170, 190));
        Rows.write(changed, upsert.upsert(changed.schema(), List.of("id")));
        commit(upsert, 9);

        delete(editor.begin(), 10, Filter.between("id", 95, 139));
        editor.alter(
                new Alteration.Rename("label", "tag"),
                new Alteration.Drop("code"),
                new Alteration.Widen("box.edge", DataType.BIGINT));
        delete(editor.begin(), 12, Filter.less("id", 150));
        editor.restore(11);
        append(editor.begin(), 14, 190, 200);
    }

    private static Formula box(int version) {
        if (version < 5) {
            return column("box STRUCT<side INT, tint STRING>", id -> map("side", id % 9, "tint", "old" + id % 2));
        }
        if (version == 5) {
            return column("box STRUCT<edge INT>", id -> map("edge", id % 9));
        }
        return version < 11
                ? column("box STRUCT<edge INT, tint STRING>", id -> map("edge", id % 9, "tint", late(id, "new")))
                : column(
                        "box STRUCT<edge BIGINT, tint STRING>",
                        id -> map("edge", (long) (id % 9), "tint", late(id, "new")));
    }

    private static Formula rates(int version) {
        if (version < 5) {
            return column(
                    "rates MAP<STRING, STRUCT<low INT, high INT>>",
                    id -> map("day" + id % 2, map("low", id, "high", 2 * id)));
        }
        return version == 5
                ? column("rates MAP<STRING, STRUCT<high INT>>", id -> map("day" + id % 2, map("high", 2 * id)))
                : column(
                        "rates MAP<STRING, STRUCT<high INT, low INT>>",
                        id -> map("day" + id % 2, map("high", 2 * id, "low", late(id, -id))));
    }

    private static Object late(int id, Object value) {
        return id < FIRST_LATE ? null : value;
    }

    private static boolean isLoad(int version) {
        return Set.of(1, 3, 7, 14).contains(version);
    }

    /** Long marks stand in for the many commits that it takes to fill a checkpoint, and two patch files. */
    private static Map<String, String> marksSetBy(int version) {
        Map<String, String> marks = new TreeMap<>();
        if (isLoad(version) || version == 12) {
            marks.put("position", "0/" + version);
        }
        for (int i = Map.of(8, 9, 9, 3, 10, 1).getOrDefault(version, 0); i > 0; i--) {
            marks.put("long é" + i, ("v" + version + ";").repeat(1000));
        }
        return marks;
    }

    private static void append(TableChange change, int version, int first, int end) {
        ((ChangeSet) change)
                .leaveUntyped(version < 7 ? Set.of(List.of("note"), List.of("spare")) : Set.of(List.of("spare")));
        change.loadId("batch " + version);
        Dataset rows = Formula.rows(columns(version), IntStream.range(first, end));
        Rows.write(rows, change.append(rows.schema()));
        commit(change, version);
    }

    private static void delete(TableChange change, int version, Filter filter) {
        change.delete(filter);
        commit(change, version);
    }

    private static void commit(TableChange change, int version) {
        try (change) {
            marksSetBy(version).forEach(change::mark);
            change.commit();
        }
    }
}
