package io.staffa.tools.internal.command;

import io.staffa.format.Filter;
import io.staffa.reader.IoStats;
import io.staffa.reader.ScanStats;
import io.staffa.tools.internal.TerminalText;
import io.staffa.tools.internal.output.Figures;
import io.staffa.tools.internal.output.Json;
import io.staffa.tools.internal.output.TablePrinter;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a finished query read and skipped, for {@code --explain} and {@code --stats}. */
record QueryReport(QueriedFiles files, ScanStats scan, IoStats io) {
    void printExplanation(Filter filter, PrintWriter out) {
        int known = files.table().fileCount();
        out.println();
        TablePrinter table = new TablePrinter(List.of("step", "blocklets", "zones"), out);
        table.row(
                files.count() == 1 ? "in the file" : "in " + Figures.count(known, "file"),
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
        String ofAll = " of " + Figures.count(files.count(), "file");
        if (files.table().snapshot().isPresent()) {
            out.println("The global index skipped "
                    + (known - files.table().files(filter).size()) + ofAll + ".");
        } else if (known < files.count()) {
            out.println("Partition values left " + (files.count() - known) + ofAll + " unopened.");
        }
        scan.notes().forEach(note -> out.println("Plan: " + TerminalText.escape(note)));
        out.println("Read " + Figures.size(io.bytesRead()) + " of " + Figures.size(io.bytesTotal()) + " ("
                + Figures.share(io.bytesRead(), io.bytesTotal()) + ") in " + Figures.count(io.readCalls(), "call")
                + ", and returned " + Figures.count(scan.rowsReturned(), "row") + ".");
    }

    void printJson(PrintWriter out) throws IOException {
        Map<String, Long> figures = new LinkedHashMap<>();
        figures.put("files_total", (long) files.count());
        figures.put("files_read", (long) files.table().filesOpened());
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
