package io.staffa.table.internal.query;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.storage.Storage;
import io.staffa.reader.IoStats;
import io.staffa.reader.Scan;
import io.staffa.reader.internal.query.Query;
import io.staffa.reader.internal.scan.BlockletSpan;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.table.DataFile;
import io.staffa.table.Snapshot;
import io.staffa.table.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** The files of a catalog, as one table. */
public record CatalogTable(Catalog catalog, OpenFiles readers) implements Table {
    public static CatalogTable open(Storage storage, Function<OpenFiles, Catalog> opener) {
        OpenFiles readers = new OpenFiles(storage);
        try {
            return new CatalogTable(opener.apply(readers), readers);
        } catch (RuntimeException e) {
            readers.close();
            throw e;
        }
    }

    @Override
    public Schema schema() {
        return catalog.schema();
    }

    @Override
    public long rowCount() {
        return catalog.totals().rows();
    }

    @Override
    public List<SortColumn> sortKey() {
        return catalog.sortKey();
    }

    @Override
    public Optional<Snapshot> snapshot() {
        return catalog.snapshot();
    }

    @Override
    public int fileCount() {
        return catalog.totals().files();
    }

    @Override
    public List<DataFile> files(Filter filter) {
        return members(filter).stream().<DataFile>map(Member::file).toList();
    }

    @Override
    public Scan scan() {
        readers.checkOpen();
        if (catalog.snapshot().isEmpty() && fileCount() == 1) {
            Member only = members(Filter.all()).get(0);
            if (only.schema().equals(schema())) {
                // The only reader stays open until the table closes.
                try (OpenFiles.Loan loan = readers.borrow(only)) {
                    return only.scan(loan.reader());
                }
            }
        }
        return new TableScan(this, new Query(Projection.all(schema())));
    }

    /** Returns, for every file, the blocklets that may hold rows that match. It reads no rows. */
    public List<FilePlan> plan(Filter filter) {
        List<Member> candidates = members(filter);
        List<List<BlockletSpan>> spans = blocklets(candidates, filter);
        Map<Integer, List<BlockletSpan>> byPosition = new HashMap<>();
        IntStream.range(0, spans.size())
                .forEach(i -> byPosition.put(candidates.get(i).position(), spans.get(i)));
        return members(Filter.all()).stream()
                .map(member -> member.plan(byPosition.getOrDefault(member.position(), List.of())))
                .toList();
    }

    @Override
    public void verify(LongConsumer rowsChecked) {
        catalog.verify();
        long checked = 0;
        for (Member member : members(Filter.all())) {
            long before = checked;
            try (OpenFiles.Loan loan = readers.borrow(member)) {
                loan.reader().verify(rows -> rowsChecked.accept(before + rows));
                catalog.verify(member, loan.reader());
            }
            checked += member.rows();
        }
    }

    @Override
    public List<String> unreferencedFiles() {
        return catalog.unreferencedFiles();
    }

    @Override
    public IoStats ioStats() {
        IoStats files = readers.ioStats(catalog.totals().bytes());
        IoStats own = catalog.ioStats();
        return new IoStats(
                files.bytesTotal() + own.bytesTotal(),
                files.bytesRead() + own.bytesRead(),
                files.readCalls() + own.readCalls());
    }

    @Override
    public int filesOpened() {
        return readers.openedCount();
    }

    @Override
    public void close() {
        try (readers) {
            catalog.close();
        }
    }

    /** Returns the blocklets of each of some files that may hold matching rows. */
    public List<List<BlockletSpan>> blocklets(List<Member> files, Filter filter) {
        return InParallel.map(files.size(), i -> {
            try (OpenFiles.Loan loan = readers.borrow(files.get(i))) {
                return loan.reader()
                        .blocklets(FileFilters.rewrite(filter, schema(), files.get(i))
                                .onFile());
            }
        });
    }

    public List<StoredFile> storedFiles() {
        return members(Filter.all()).stream().map(Member::file).toList();
    }

    public List<Member> members(Filter filter) {
        readers.checkOpen();
        FileFilters.check(filter, schema());
        return catalog.members(filter);
    }
}
