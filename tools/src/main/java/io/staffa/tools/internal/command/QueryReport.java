package io.staffa.tools.internal.command;

import io.staffa.convert.internal.printing.Json;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.reader.ScanStats;
import io.staffa.table.Table;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.duckdb.DuckDbQuery;
import io.staffa.tools.internal.duckdb.TableScan;
import io.staffa.tools.internal.output.Figures;
import io.staffa.tools.internal.output.TablePrinter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** What a finished query read and skipped, for {@code --explain} and {@code --stats}. */
record QueryReport(boolean explains, boolean counts, PrintWriter out) {
    void ofStaffa(Table table, Filter filter, ScanStats scan) throws IOException {
        if (explains) {
            printSkips(table, filter, scan);
            out.println("Staffa ran all of the query.");
        }
        finish(List.of(table), List.of(scan), scan.rowsReturned());
    }

    void ofDuckDb(DuckDbQuery query, List<Table> tables, long rows) throws IOException {
        if (explains) {
            for (TableScan scan : query.scans()) {
                out.println();
                out.println(TerminalText.escape(describe(scan)));
                printSkips(scan.table(), scan.filter(), scan.stats());
            }
            out.println();
            query.foreignPaths().forEach(path -> out.println("DuckDB read '" + TerminalText.escape(path) + "'."));
            out.println("DuckDB ran the rest of the query, with all of its conditions.");
        }
        finish(tables, query.scans().stream().map(TableScan::stats).toList(), rows);
    }

    private static String describe(TableScan scan) {
        List<String> tested = scan.filter().columnsIn(scan.table().schema()).stream()
                .map(Field::name)
                .toList();
        return "Staffa scanned '" + scan.path() + "' for " + String.join(", ", scan.columns())
                + (tested.isEmpty() ? ", with no filter" : ", with a filter on " + String.join(", ", tested))
                + (scan.nearestCount().isPresent()
                        ? ", for the " + scan.nearestCount().getAsLong() + " nearest"
                        : "")
                + ". It passed on " + Figures.count(scan.stats().rowsReturned(), "row") + ".";
    }

    private void printSkips(Table files, Filter filter, ScanStats scan) {
        int known = files.fileCount();
        out.println();
        TablePrinter table = new TablePrinter(List.of("step", "blocklets", "zones"), out);
        table.row(
                files.fileCount() == 1 ? "in the file" : "in " + Figures.count(known, "file"),
                scan.blockletsTotal(),
                scan.zonesTotal());
        for (ScanStats.Skip skip : scan.skips()) {
            table.row("skipped by " + skip.level(), skip.blocklets(), skip.zones());
        }
        if (scan.zonesFromMetadata() > 0) {
            table.row("answered from metadata", "", scan.zonesFromMetadata());
        }
        table.row("read", scan.blockletsRead(), scan.zonesRead());
        table.finish();
        out.println();
        String skipped = (known - files.files(filter).size()) + " of " + Figures.count(known, "file") + ".";
        if (files.snapshot().isPresent()) {
            out.println("The global index skipped " + skipped);
        } else if (known > 1) {
            out.println("Partition values skipped " + skipped);
        }
        scan.notes().forEach(note -> out.println("Plan: " + TerminalText.escape(note)));
    }

    private void finish(List<Table> tables, List<ScanStats> scans, long rows) throws IOException {
        long bytesTotal = sum(tables, table -> table.ioStats().bytesTotal());
        long bytesRead = sum(tables, table -> table.ioStats().bytesRead());
        long calls = sum(tables, table -> table.ioStats().readCalls());
        if (explains && !tables.isEmpty()) {
            out.println("Read " + Figures.size(bytesRead) + " of " + Figures.size(bytesTotal) + " ("
                    + Figures.share(bytesRead, bytesTotal) + ") in " + Figures.count(calls, "call")
                    + ", and returned " + Figures.count(rows, "row") + ".");
        }
        if (counts) {
            Map<String, Long> figures = new LinkedHashMap<>();
            figures.put("files_total", sum(tables, Table::fileCount));
            figures.put("files_read", sum(tables, Table::filesOpened));
            figures.put("blocklets_total", sum(scans, ScanStats::blockletsTotal));
            figures.put("blocklets_read", sum(scans, ScanStats::blockletsRead));
            figures.put("zones_total", sum(scans, ScanStats::zonesTotal));
            figures.put("zones_read", sum(scans, ScanStats::zonesRead));
            figures.put("bytes_total", bytesTotal);
            figures.put("bytes_read", bytesRead);
            figures.put("read_calls", calls);
            figures.put("rows_returned", rows);
            Json.printLine(figures, out);
        }
    }

    private static <T> long sum(List<T> items, ToLongFunction<T> figure) {
        return items.stream().mapToLong(figure).sum();
    }
}
