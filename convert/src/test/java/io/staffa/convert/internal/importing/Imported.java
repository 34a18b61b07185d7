package io.staffa.convert.internal.importing;

import io.staffa.convert.Importer;
import io.staffa.convert.PreparedImport;
import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.writer.StaffaWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an import makes of some files, before any file holds it. */
record Imported(Schema schema, List<List<Object>> rows, List<String> notes) {
    static Imported of(Path file, String... options) {
        return of(List.of(file), options);
    }

    /** Takes options as {@code setter} or {@code setter=value}. */
    static Imported of(List<Path> files, String... options) {
        List<List<Object>> rows = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        Importer importer = new Importer().onNote(notes::add).toWriter(schema -> new Collector(rows));
        files.forEach(importer::from);
        Stream.of(options).forEach(option -> set(importer, option.split("=", 2)));
        try (PreparedImport prepared = importer.prepare()) {
            Imported imported = new Imported(prepared.schema(), rows, List.copyOf(notes));
            prepared.write();
            return imported;
        }
    }

    private static void set(Importer importer, String[] option) {
        switch (option[0]) {
            case "schema" -> importer.schema(option[1]);
            case "dateFormat" -> importer.dateFormat(option[1]);
            case "decimalMark" -> importer.decimalMark(option[1]);
            case "separator" -> importer.separator(option[1]);
            case "quote" -> importer.quote(option[1]);
            case "escape" -> importer.escape(option[1]);
            case "nullText" -> importer.nullText(option[1]);
            case "extraRows" -> importer.extraRows(option[1]);
            case "header" -> importer.header();
            case "noHeader" -> importer.noHeader();
            case "keepEmptyRows" -> importer.keepEmptyRows();
            case "encoding" -> importer.encoding(Charset.forName(option[1]));
            case "skipLines" -> importer.skipLines(Integer.parseInt(option[1]));
            default -> throw new IllegalArgumentException(option[0]);
        }
    }

    private record Collector(List<List<Object>> rows) implements StaffaWriter {
        @Override
        public void writeRow(Object... values) {
            rows.add(Arrays.asList(values));
        }

        @Override
        public void write(Batch batch) {
            batch.forEach(row -> rows.add(row.values()));
        }

        @Override
        public void commit() {}

        @Override
        public void abort() {}

        @Override
        public void close() {}
    }

    List<Object> column(int position) {
        return rows.stream().map(row -> row.get(position)).toList();
    }

    /** Returns the first column as text such as {@code BIGINT: 1|2}. */
    String firstColumn() {
        return schema.field(0).type() + ": "
                + column(0).stream().map(String::valueOf).collect(Collectors.joining("|"));
    }
}
