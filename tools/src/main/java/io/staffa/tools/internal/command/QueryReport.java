package io.staffa.tools.internal.command;

import io.staffa.convert.internal.printing.Json;
import io.staffa.format.Filter;
import io.staffa.reader.IoStats;
import io.staffa.reader.ScanStats;
import io.staffa.table.Table;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.output.Figures;
import io.staffa.tools.internal.output.TablePrinter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a finished query read and skipped, for {@code --explain} and {@code --stats}. */
record QueryReport(Table files, ScanStats scan, IoStats io) {
    void printExplanation(Filter filter, PrintWriter out) {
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
        out.println("Read " + Figures.size(io.bytesRead()) + " of " + Figures.size(io.bytesTotal()) + " ("
                + Figures.share(io.bytesRead(), io.bytesTotal()) + ") in " + Figures.count(io.readCalls(), "call")
                + ", and returned " + Figures.count(scan.rowsReturned(), "row") + ".");
    }

    void printJson(PrintWriter out) throws IOException {
        Map<String, Long> figures = new LinkedHashMap<>();
        figures.put("files_total", (long) files.fileCount());
        figures.put("files_read", (long) files.filesOpened());
        figures.put("blocklets_total", scan.blockletsTotal());
        figures.put("blocklets_read", scan.blockletsRead());
        figures.put("zones_total", scan.zonesTotal());
        figures.put("zones_read", scan.zonesRead());
        figures.put("bytes_total", io.bytesTotal());
        figures.put("bytes_read", io.bytesRead());
        figures.put("read_calls", io.readCalls());
        figures.put("rows_returned", scan.rowsReturned());
        Json.printLine(figures, out);
    }
}
