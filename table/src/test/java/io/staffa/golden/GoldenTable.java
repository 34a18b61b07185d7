package io.staffa.golden;

import static io.staffa.golden.Formula.ID;
import static io.staffa.golden.Formula.column;
import static io.staffa.golden.Formula.list;
import static io.staffa.golden.Formula.map;

import io.staffa.format.Filter;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.testdata.Dataset;
import io.staffa.writer.WriterOptions;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.IntStream;

/** The committed table of manifest format 1: its history, and the rows after each step. Frozen, as {@link Formula} says. */
final class GoldenTable {
    private static final Formula SHOP =
            column("shop STRING", id -> "shop" + id % 7).nullEvery(19);
    private static final Formula CODE = column("code STRING", id -> "code" + id);
    private static final List<Formula> NARROW = List.of(
            ID,
            SHOP,
            CODE,
            column("units SMALLINT", id -> (short) (id % 90)),
            column("weight FLOAT", id -> id / 4f),
            column("box STRUCT<side INT>", id -> map("side", id % 9)).nullEvery(8));

    /** The columns after an append has widened and added some. Rows from before it are NULL in the new ones. */
    static final List<Formula> WIDE = List.of(
            ID,
            SHOP,
            CODE,
            column("units DECIMAL(21, 1)", id -> BigDecimal.valueOf(id % 90 * 10L, 1)),
            column("weight DOUBLE", id -> id / 4.0),
            column(
                            "box STRUCT<side BIGINT, label STRING>",
                            id -> map("side", (long) (id % 9), "label", id < 200 ? null : "label" + id % 2))
                    .nullEvery(8),
            column("\"sold at\" ARRAY<TIME(3)>", id -> id < 200 ? null : list(id % 3, hour -> LocalTime.of(hour, 30))));

    private GoldenTable() {}

    /** Returns the rows of each version in turn, by id. */
    static List<Dataset> versions() {
        return List.of(
                Formula.rows(NARROW, IntStream.range(0, 100)),
                Formula.rows(NARROW, IntStream.range(0, 100).filter(id -> id < 40 || id > 59)),
                Formula.rows(NARROW, IntStream.range(0, 200)),
                Formula.rows(WIDE, IntStream.range(0, 260)),
                Formula.rows(WIDE, IntStream.range(0, 260).filter(id -> id % 90 >= 5)),
                Formula.rows(WIDE, IntStream.range(0, 270).filter(id -> id % 90 >= 5)));
    }

    /** How release 0.1.0 wrote it. A later one writes another format. */
    static void write(Path path) {
        TableEditor editor = TableEditor.at(path);
        Dataset first = versions().get(0);
        WriterOptions layout =
                WriterOptions.defaults().sortBy("id").index("bloom:code").metadata("owner", "stores");
        Rows.write(
                first,
                editor.create(
                        first.schema(),
                        TableOptions.defaults()
                                .layout(layout)
                                .partitionBy("range(id)")
                                .files(2)));
        editor.delete(Filter.between("id", 40, 59));

        WriterOptions richer =
                layout.index("bloom:units").index("inverted:box.side").columnGroup("code,weight");
        Rows.write(
                versions().get(2),
                editor.replace(
                        first.schema(),
                        TableOptions.defaults()
                                .layout(richer)
                                .partitionBy("hash(shop, units)")
                                .files(2)));
        Dataset added = Formula.rows(WIDE, IntStream.range(200, 260));
        Rows.write(added, editor.append(added.schema()));
        editor.delete(Filter.less("units", 5));
        Rows.write(Formula.rows(WIDE, IntStream.range(250, 270)), editor.upsert(added.schema(), List.of("id")));
    }
}
