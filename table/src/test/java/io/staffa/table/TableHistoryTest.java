package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.IndexSpec;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.FieldPaths;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.Group;
import io.staffa.testdata.RandomData;
import io.staffa.testdata.RandomFilters;
import io.staffa.testdata.Summary;
import io.staffa.testdata.Values;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random histories of changes give the answers of a list of rows that had the same changes. */
class TableHistoryTest {
    private static final List<String> INDEX_KINDS = List.of("inverted", "bloom", "bloom", "hash", "treemap", "treap");

    @TempDir
    Path folder;

    private Dice dice;
    private TableEditor editor;
    private Dataset model;
    private long nextId;
    private int nextName;

    /** By number, the rows of the versions that are kept. */
    private final NavigableMap<Long, Dataset> versions = new TreeMap<>();

    static IntStream seeds() {
        return IntStream.range(0, 24 * Integer.getInteger("staffa.soak", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aTableAnswersAsItsModelDoes(int seed) {
        dice = new Dice(seed);
        editor = TableEditor.at(
                Storage.local(),
                folder.toString(),
                WriterOptions.defaults().threads(1).memoryBudget(dice.oneOf(20_000L, 1L << 26)));
        List<Field> fields = new ArrayList<>(List.of(
                Field.required("id", DataType.BIGINT),
                Field.of("grows", dice.oneOf(DataType.SMALLINT, DataType.FLOAT, DataType.decimal(9, 1)))));
        fields.addAll(dice.some((dice.oneIn(3) ? RandomData.nestedSchema(dice) : RandomData.schema(dice)).fields(), 3));
        model = newRows(Schema.of(fields), dice.between(0, 4000));
        write(editor.create(model.schema(), options()), model);
        versions.put(1L, model);
        for (int step = 0; step < 10; step++) {
            change();
            try (Table table = Table.open(folder)) {
                versions.put(table.snapshot().orElseThrow().version(), model);
                checkHistory(table);
                table.verify(rows -> {});
                assertThat(table.schema()).isEqualTo(model.schema());
                assertThat(table.rowCount()).isEqualTo(model.rowCount());
                for (int query = 0; query < 4; query++) {
                    query(table);
                }
            }
        }
    }

    private void checkHistory(Table table) {
        assertThat(table.unreferencedFiles()).isEmpty();
        List<Version> history = table.history();
        assertThat(history).map(Version::number).containsExactlyElementsOf(versions.keySet());
        assertThat(history)
                .map(version -> (int) version.rows())
                .isEqualTo(versions.values().stream().map(Dataset::rowCount).toList());
        Version some = dice.pick(history);
        try (Table old = dice.oneIn(2) ? table.atVersion(some.number()) : table.atTime(some.committed())) {
            assertThat(versions.get(some.number())
                            .sortBy("id")
                            .firstDifference(read(old.scan()).sortBy("id")))
                    .isEmpty();
        }
    }

    private TableOptions options() {
        List<String> flat = RandomData.flat(model.schema()).names();
        WriterOptions layout = WriterOptions.defaults()
                .blockletRows(dice.oneOf(300, 2000))
                .sortBy(dice.some(flat, dice.below(4)).stream()
                        .map(name -> new SortColumn(name, dice.oneIn(3)))
                        .toList());
        for (int i = dice.below(4); i > 0; i--) {
            layout = layout.index(index());
        }
        TableOptions options = TableOptions.defaults()
                .layout(dice.oneIn(8) ? layout.sortBy("auto") : layout)
                .fileBytes(dice.oneOf(20_000, 1 << 28));
        options = dice.oneIn(2) ? options.files(dice.between(1, 6)) : options;
        String columns = dice.some(flat, dice.between(1, 2)).stream()
                .map(name -> SortColumn.ascending(name).toString())
                .collect(Collectors.joining(","));
        return dice.oneIn(3) ? options : options.partitionBy(dice.oneOf("hash(", "range(") + columns + ")");
    }

    private IndexSpec index() {
        String kind = dice.pick(INDEX_KINDS);
        return new IndexSpec(kind, dice.some(RandomData.flat(model.schema()).names(), kind.equals("treap") ? 2 : 1));
    }

    private void change() {
        switch (dice.below(18)) {
            case 0, 1, 2, 3 -> {
                Dataset rows = newRows(nextSchema(), dice.between(0, 900));
                write(editor.append(rows.schema()), rows);
                add(rows);
            }
            case 4, 5 -> {
                Filter filter = new RandomFilters(dice, model).filter();
                assertThat(editor.delete(filter)).as("%s", filter).isEqualTo(remove(filter));
            }
            case 6, 7 -> upsert();
            case 8 -> editor.compact();
            case 9 -> {
                editor.vacuum(Duration.ZERO);
                versions.headMap(versions.lastKey()).clear();
            }
            case 10, 11, 12 -> alter();
            case 13 -> {
                long version = dice.pick(List.copyOf(versions.keySet()));
                editor.restore(version);
                model = versions.get(version);
            }
            case 14 -> {
                Filter filter = new RandomFilters(dice, model).filter();
                TableEditor.Erased erased = editor.erase(filter);
                assertThat(erased.rows()).as("%s", filter).isEqualTo(remove(filter));
                if (erased.rows() > 0) {
                    assertThat(erased.versionsGivenUp()).containsExactlyElementsOf(versions.keySet());
                }
                erased.versionsGivenUp().forEach(versions::remove);
            }
            case 15 -> replaceWhere();
            case 16 -> severalAtOnce();
            default -> {
                IndexSpec index = index();
                try (Table table = Table.open(folder)) {
                    List<IndexSpec> present =
                            table.snapshot().orElseThrow().options().layout().indexes();
                    if (present.contains(index) || (!present.isEmpty() && dice.oneIn(2))) {
                        editor.dropIndex(dice.pick(present));
                    } else {
                        editor.addIndex(index);
                    }
                }
            }
        }
    }

    /** Takes the matching rows out of the model, and returns how many. */
    private int remove(Filter filter) {
        Set<Object> ids = new HashSet<>(model.filter(filter).column("id"));
        model = new Dataset(
                model.schema(),
                model.rows().stream().filter(row -> !ids.contains(row.get(0))).toList());
        return ids.size();
    }

    private void replaceWhere() {
        Filter filter = new RandomFilters(dice, model).filter();
        Dataset rows = newRows(model.schema(), dice.between(0, 900)).filter(filter);
        try (TableChange change = editor.begin()) {
            write(change.replaceWhere(rows.schema(), filter), rows);
            change.commit();
        }
        remove(filter);
        add(rows);
    }

    /** The keys are deleted last, so some are those of the commit's own rows. */
    private void severalAtOnce() {
        try (TableChange change = editor.begin()) {
            for (int part = 0; part < 2; part++) {
                Dataset rows = newRows(model.schema(), dice.between(0, 300));
                write(change.upsert(rows.schema(), List.of("id")), rows);
                add(rows);
            }
            Dataset keys = Dataset.generate("id BIGINT", 50, row -> Dataset.row(nextId - dice.magnitude(5000)));
            write(change.deleteKeys(keys.schema()), keys);
            remove(Filter.in("id", keys.column("id").toArray()));
            change.commit();
        }
    }

    /** Leaves the first two columns their names, by which the model knows them. */
    private void alter() {
        List<Field> fields = new ArrayList<>(model.schema().fields());
        List<List<Object>> rows =
                model.rows().stream().<List<Object>>map(ArrayList::new).toList();
        List<Integer> some =
                dice.some(IntStream.range(2, fields.size()).boxed().toList(), Math.min(2, fields.size() - 2));
        List<String> names = some.stream()
                .map(column -> FieldPaths.quoted(fields.get(column).name()))
                .toList();
        switch (dice.below(some.size() < 2 ? 3 : 6)) {
            case 0 -> {
                Field added = Field.of("added" + nextName++, RandomData.type(dice));
                editor.alter(new Alteration.Add(added.name(), added.type()));
                fields.add(added);
                rows.forEach(row -> row.add(null));
            }
            case 1 -> {
                TableOptions other = options();
                editor.alter(
                        new Alteration.SortBy(other.layout().sortKey().stream()
                                .map(SortColumn::toString)
                                .collect(Collectors.joining(","))),
                        new Alteration.PartitionBy(other.partitioner().orElse(""), 0));
            }
            case 2 -> {
                Field wider = wider();
                editor.alter(new Alteration.Widen(wider.name(), wider.type()));
                add(new Dataset(Schema.of(wider), List.of()));
                return;
            }
            case 3 -> {
                // The new column must not show the old one's values.
                Field dropped = fields.remove((int) some.get(0));
                editor.alter(
                        new Alteration.SortBy("id"),
                        new Alteration.PartitionBy("", 0),
                        new Alteration.Drop(names.get(0)),
                        new Alteration.Add(names.get(0), dropped.type()));
                fields.add(Field.of(dropped.name(), dropped.type()));
                rows.forEach(row -> {
                    row.remove((int) some.get(0));
                    row.add(null);
                });
            }
            default -> {
                editor.alter(
                        new Alteration.Rename(names.get(0), "swapped"),
                        new Alteration.Rename(names.get(1), names.get(0)),
                        new Alteration.Rename("swapped", names.get(1)));
                for (int i = 0; i < 2; i++) {
                    Field old = fields.get(some.get(i));
                    fields.set(
                            some.get(i),
                            new Field(model.schema().field(some.get(1 - i)).name(), old.type(), old.nullable()));
                }
            }
        }
        model = new Dataset(Schema.of(fields), rows);
    }

    private Field wider() {
        DataType grows = model.schema().field(1).type();
        return Field.of(
                "grows",
                grows.kind().isFloating()
                        ? DataType.DOUBLE
                        : grows.equals(DataType.SMALLINT) ? DataType.BIGINT : DataType.decimal(25, 3));
    }

    private void upsert() {
        Dataset fresh = newRows(nextSchema(), dice.between(1, 3000));
        List<String> key = dice.some(
                RandomData.flat(fresh.schema()).names().stream()
                        .filter(model.schema()::contains)
                        .toList(),
                dice.between(1, 2));
        // Old values in the key make old rows match.
        for (int i = 0; i < Math.min(fresh.rowCount(), model.rowCount()); i += 2) {
            for (String column : key) {
                if (model.schema().names().contains(column)
                        && (key.size() == 1 || !column.equals("id"))
                        && model.schema().field(column).equals(fresh.schema().field(column))) {
                    fresh.rows()
                            .get(i)
                            .set(
                                    fresh.schema().positionOf(column),
                                    model.rows().get(i).get(model.schema().positionOf(column)));
                }
            }
        }
        Dataset rows = new Dataset(
                fresh.schema(),
                Group.by(fresh, key).stream()
                        .map(group -> group.rows().rows().get(0))
                        .toList());
        int old = model.rowCount();
        add(rows);
        IdentityHashMap<List<Object>, List<Object>> given = new IdentityHashMap<>();
        IntStream.range(0, rows.rowCount())
                .forEach(row ->
                        given.put(model.rows().get(old + row), rows.rows().get(row)));
        boolean whole = rows.schema().size() == model.schema().size();
        List<List<Object>> written = new ArrayList<>();
        List<List<Object>> kept = new ArrayList<>();
        for (Group group : Group.by(model, key)) {
            List<List<Object>> same = group.rows().rows();
            List<Object> last = same.get(same.size() - 1);
            if (!given.containsKey(last) || (!whole && same.size() > 2)) {
                // Several old rows would all take the new row's id, which is how the model tells rows apart.
                same.stream().filter(row -> !given.containsKey(row)).forEach(kept::add);
                continue;
            }
            List<Object> merged = new ArrayList<>(same.get(0));
            rows.schema().names().stream()
                    .map(model.schema()::positionOf)
                    .forEach(column -> merged.set(column, last.get(column)));
            kept.add(merged);
            written.add(given.get(last));
        }
        write(editor.upsert(rows.schema(), key), new Dataset(rows.schema(), written));
        model = new Dataset(model.schema(), kept);
    }

    /** Returns the table's columns in any order, perhaps with one wider, one left out and one more. */
    private Schema nextSchema() {
        List<Field> fields = new ArrayList<>(model.schema().fields());
        if (dice.oneIn(3)) {
            fields.set(1, wider());
        }
        fields.removeIf(field -> field.nullable() && dice.oneIn(6));
        if (dice.oneIn(4)) {
            fields.add(Field.of("added" + nextName++, RandomData.type(dice)));
        }
        return Schema.of(dice.some(fields, fields.size()));
    }

    private Dataset newRows(Schema schema, int count) {
        Dataset rows = RandomData.dataset(dice, schema, count);
        rows.rows().forEach(row -> row.set(schema.positionOf("id"), nextId++));
        return rows;
    }

    private void add(Dataset rows) {
        List<Field> fields = new ArrayList<>(model.schema().fields());
        fields.replaceAll(
                field -> rows.schema().contains(field.name()) ? rows.schema().field(field.name()) : field);
        rows.schema().fields().stream()
                .filter(field -> !fields.contains(field))
                .toList()
                .forEach(fields::add);
        Batch all = new Batch(Schema.of(fields));
        for (Dataset part : List.of(model, rows)) {
            part.rows()
                    .forEach(row -> all.appendRow(fields.stream()
                            .map(field -> part.schema().contains(field.name())
                                    ? row.get(part.schema().positionOf(field.name()))
                                    : null)
                            .toArray()));
        }
        model = Dataset.of(all.schema(), all);
    }

    private void query(Table table) {
        RandomFilters filters = new RandomFilters(dice, model);
        List<String> flat = RandomData.flat(model.schema()).names();
        String column = dice.pick(flat);
        Filter filter = switch (dice.below(table.sortKey().isEmpty() ? 5 : 6)) {
            case 0 -> Filter.all();
            case 1 -> filters.filter();
            case 2 -> filters.range(column);
            case 3, 4 ->
                Filter.and(filters.equality(column), dice.oneIn(2) ? Filter.all() : filters.equality(dice.pick(flat)));
            default -> filters.onKey(table.sortKey());
        };
        Dataset kept = model.filter(filter);
        Scan scan = table.scan().filter(filter).plan(dice.oneOf(Plan.values())).threads(dice.oneOf(1, 1, 2));
        assertThat(kept.sortBy("id").firstDifference(read(scan).sortBy("id")))
                .as("%s", filter)
                .isEmpty();

        List<SortColumn> order = table.sortKey().isEmpty() || dice.oneIn(2)
                ? List.of(new SortColumn(dice.oneOf(column, dice.pick(flat)), dice.oneIn(2)))
                : table.sortKey();
        List<String> ordered = order.stream().map(SortColumn::name).toList();
        long limit = dice.oneOf(1L, 20L, Long.MAX_VALUE);
        assertThat(canonical(read(scan.orderBy(order).limit(limit).select(ordered))))
                .as("%s by %s", filter, order)
                .isEqualTo(canonical(kept.sortBy(order).slice(0, limit).select(ordered)));

        List<String> keys = dice.some(flat, dice.below(2));
        boolean summed = model.schema().field(column).type().kind().isInteger();
        List<List<Object>> expected = new ArrayList<>();
        for (Group group : Group.by(kept, keys)) {
            Summary values = new Summary(group.rows().column(column));
            List<Object> row = new ArrayList<>(group.key());
            row.addAll(Arrays.asList(
                    (long) group.rows().rowCount(),
                    values.count(),
                    values.min(),
                    values.max(),
                    values.countDistinct(),
                    values.quantileDisc(new BigDecimal("0.5")),
                    new Summary(group.rows().column(summed ? column : "id")).sum()));
            expected.add(row);
        }
        Dataset answer = read((keys.isEmpty() ? scan : scan.groupBy(keys))
                .aggregate(
                        Aggregate.count(),
                        Aggregate.count(column),
                        Aggregate.min(column),
                        Aggregate.max(column),
                        Aggregate.countDistinct(column),
                        Aggregate.quantileDisc(column, 0.5),
                        Aggregate.sum(summed ? column : "id")));
        assertThat(canonical(answer))
                .as("%s of %s by %s", filter, column, keys)
                .isEqualTo(canonical(new Dataset(answer.schema(), expected)));
    }

    /** Which of the two zeros, or which NaN, comes first is left open. */
    private static List<String> canonical(Dataset rows) {
        return rows.rows().stream()
                .map(row -> Values.describe(row.stream().map(Values::canonical).toList()))
                .toList();
    }

    private void write(StaffaWriter writer, Dataset rows) {
        try (writer) {
            if (dice.oneIn(4)) {
                rows.rows().forEach(row -> writer.writeRow(row.toArray()));
            } else {
                writer.write(rows.toBatch());
            }
            writer.commit();
        }
    }

    private static Dataset read(Scan scan) {
        try (Result result = scan.execute()) {
            return Dataset.of(result.schema(), result);
        }
    }
}
