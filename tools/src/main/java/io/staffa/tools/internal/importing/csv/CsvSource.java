package io.staffa.tools.internal.importing.csv;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.tools.internal.Progress;
import io.staffa.tools.internal.importing.source.ColumnNames;
import io.staffa.tools.internal.importing.source.DeclaredColumns;
import io.staffa.tools.internal.importing.source.RowSource;
import io.staffa.tools.internal.importing.text.CellParser;
import io.staffa.tools.internal.importing.text.ColumnProfile;
import io.staffa.tools.internal.importing.text.NumberStyle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Delimited text files, read twice: once to settle the types from every value, and once for the rows. */
public final class CsvSource implements RowSource {
    private final List<CsvFile> files;
    private final List<String> notes = new ArrayList<>();
    private final List<Long> rowCounts = new ArrayList<>();
    private final ColumnParser[] parsers;
    private final Schema schema;
    private final int threads;

    /** Makes the first pass. */
    public CsvSource(List<Path> paths, DeclaredColumns declared, CsvOptions options) {
        threads = options.threads;
        files = paths.stream().map(path -> new CsvFile(path, options)).toList();
        CsvFile first = files.get(0);
        files.forEach(file -> requireAlike(first, file));
        declared.requireIn(first.columns);
        ColumnProfile[] profiles = first.columns.names().stream()
                .map(name -> new ColumnProfile(name, declared.find(name), options.spelling()))
                .toArray(ColumnProfile[]::new);
        files.forEach(file -> profile(file, first.columns, profiles));
        CellParser[] settled = settle(first, profiles, options);
        parsers = Arrays.stream(settled)
                .map(parser -> ColumnParser.of(parser, options.spelling()))
                .toArray(ColumnParser[]::new);
        schema = Schema.of(Arrays.stream(settled).map(CellParser::field).toList());
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long rowCount() {
        return rowCounts.stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public List<Long> rowCounts() {
        return List.copyOf(rowCounts);
    }

    @Override
    public String placeOf(int input, long row) {
        return "line " + files.get(input).lineOf(row);
    }

    @Override
    public List<String> notes() {
        return List.copyOf(notes);
    }

    @Override
    public void read(Consumer<Batch> sink) {
        Pipeline.run(threads, () -> new Batch(schema), this::parse, sink);
    }

    private void parse(Batch first, UnaryOperator<Batch> swap) {
        BatchFiller batches = new BatchFiller(parsers, first, swap);
        for (int i = 0; i < files.size(); i++) {
            CsvFile file = files.get(i);
            int[] positions = file.positionsOf(schema);
            CsvFile.Pass pass = file.forEachRow(threads - 1, row -> batches.append(row, positions), bytes -> {});
            if (pass.rows() != rowCounts.get(i)) {
                throw new StaffaException(file.path + " changed while it was being read. Import it once it is whole");
            }
        }
        batches.flush();
    }

    /** A column has one spelling in all the files, and another separator is a sign of another locale. */
    private static void requireAlike(CsvFile first, CsvFile file) {
        ColumnNames.requireSame(first.path, first.columns, file.path, file.columns);
        if (file.layout.separator() != first.layout.separator()) {
            throw new StaffaException(first.path + " and " + file.path
                    + " have different separators. Files imported together must be written alike");
        }
    }

    private void profile(CsvFile file, Schema columns, ColumnProfile[] profiles) {
        int[] positions = file.positionsOf(columns);
        try (Progress progress = Progress.start("Finding types", file.length())) {
            CsvFile.Pass pass = file.forEachRow(
                    threads,
                    row -> {
                        for (int column = 0; column < positions.length; column++) {
                            if (!profiles[column].isPlainlyText()) {
                                profiles[column].add(row.cell(positions[column]), row);
                            }
                        }
                    },
                    progress::update);
            rowCounts.add(pass.rows());
            notes.addAll(pass.notes());
        }
    }

    private CellParser[] settle(CsvFile first, ColumnProfile[] profiles, CsvOptions options) {
        Set<NumberStyle> shown = Arrays.stream(profiles)
                .map(ColumnProfile::shownStyle)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        List<CellParser> kept = new ArrayList<>();
        for (int i = 0; i < profiles.length; i++) {
            boolean unnamed = !options.noHeader && first.layout.header().get(i).isEmpty();
            // Separators at the ends of lines, or a sheet's margin, make columns with neither name nor values.
            if (unnamed && profiles[i].isEmpty()) {
                continue;
            }
            if (unnamed) {
                notes.add(first.path + ": a column with no name in the header is called "
                        + first.columns.field(i).name());
            }
            kept.add(profiles[i].settle(shown, first.layout.separator(), notes::add));
        }
        return kept.toArray(CellParser[]::new);
    }
}
