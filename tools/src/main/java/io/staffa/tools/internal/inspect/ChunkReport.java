package io.staffa.tools.internal.inspect;

import io.staffa.convert.internal.printing.ValueText;
import io.staffa.format.ColumnVector;
import io.staffa.reader.internal.Inspector;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.output.TablePrinter;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code inspect --chunk} shows: a dictionary, and the runs of an inverted index. */
public record ChunkReport(String column, int blocklet, Inspector.ChunkContents contents) {
    public void print(PrintWriter out) {
        out.println("Column " + TerminalText.escape(column) + " in blocklet " + blocklet);
        out.println();
        printDictionary(contents.dictionary(), out);
        out.println();
        printIndex(contents.invertedIndex(), out);
    }

    public Map<String, @Nullable Object> json() {
        ColumnVector dictionary = contents.dictionary();
        Inspector.InvertedIndex index = contents.invertedIndex();
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("column", column);
        json.put("blocklet", blocklet);
        json.put(
                "dictionary",
                dictionary == null
                        ? null
                        : IntStream.range(0, dictionary.size())
                                .mapToObj(dictionary::value)
                                .toList());
        json.put(
                "d",
                index == null
                        ? null
                        : index.values().stream()
                                .map(run -> Arrays.asList(run.value(), run.count()))
                                .toList());
        json.put(
                "r",
                index == null
                        ? null
                        : index.rows().stream()
                                .map(run -> List.of(run.start(), run.length()))
                                .toList());
        return json;
    }

    private static void printDictionary(@Nullable ColumnVector dictionary, PrintWriter out) {
        if (dictionary == null) {
            out.println("No dictionary");
            return;
        }
        TablePrinter table = new TablePrinter(List.of("id", "dictionary value"), out);
        for (int id = 0; id < dictionary.size(); id++) {
            table.row(id, dictionary.value(id));
        }
        table.finish();
    }

    private static void printIndex(Inspector.@Nullable InvertedIndex index, PrintWriter out) {
        if (index == null) {
            out.println("No inverted index");
            return;
        }
        out.println("Inverted index: d holds (value,count) and r holds (first row,length)");
        out.print("d =");
        for (Inspector.ValueRun run : index.values()) {
            String value = run.value() == null ? "NULL" : TerminalText.escape(ValueText.of(run.value()));
            out.print(" (" + value + "," + run.count() + ")");
        }
        out.println();
        out.print("r =");
        index.rows().forEach(run -> out.print(" (" + run.start() + "," + run.length() + ")"));
        out.println();
    }
}
