package io.staffa.table.internal.distributed;

import io.staffa.format.Schema;
import io.staffa.format.internal.Zones;
import io.staffa.format.storage.Storage;
import io.staffa.reader.internal.scan.BlockletSpan;
import io.staffa.table.Table;
import io.staffa.table.internal.folder.Folder;
import io.staffa.table.internal.query.Catalog;
import io.staffa.table.internal.query.CatalogTable;
import io.staffa.table.internal.query.FileRange;
import io.staffa.table.internal.query.Member;
import io.staffa.table.internal.query.OpenFiles;
import java.util.List;
import java.util.stream.IntStream;

/** Opens ranges of a table's files as tables of their own, without its log. They share open files, and close with this. */
public final class TableParts implements AutoCloseable {
    private final Schema schema;
    private final OpenFiles readers;

    public TableParts(Storage storage, Schema schema) {
        this(new OpenFiles(storage), schema);
    }

    /** Shares an open table's files, which closing this would close. */
    public TableParts(OpenFiles readers, Schema schema) {
        this.schema = schema;
        this.readers = readers;
    }

    /** Returns the table of some ranges, which is not to be closed. Its row count includes deleted rows. */
    public Table table(List<FileRange> ranges) {
        List<Member> members = IntStream.range(0, ranges.size())
                .mapToObj(i -> member(i, ranges.get(i)))
                .toList();
        return new CatalogTable(new Folder(schema, List.of(), members, Catalog.Totals.of(members)), readers);
    }

    /** Returns each blocklet of a range as a range of its own. */
    public List<FileRange> blockletsOf(FileRange range) {
        try (OpenFiles.Loan loan = readers.borrow(range.file())) {
            range.requireUnchanged(loan.reader());
            return range.blocklets(loan.reader()).stream()
                    .map(blocklet -> FileRange.of(range.file(), range.fingerprint(), List.of(blocklet)))
                    .toList();
        }
    }

    public long bytesRead() {
        return readers.ioStats(0).bytesRead();
    }

    @Override
    public void close() {
        readers.close();
    }

    private Member member(int position, FileRange range) {
        try (OpenFiles.Loan loan = readers.borrow(range.file())) {
            range.requireUnchanged(loan.reader());
            List<BlockletSpan> blocklets = range.blocklets(loan.reader());
            return new Member(
                    position,
                    range,
                    loan.reader().schema(),
                    blocklets.stream().mapToLong(BlockletSpan::rows).sum(),
                    blocklets.size(),
                    blocklets.stream()
                            .mapToLong(blocklet -> Zones.count(blocklet.rows()))
                            .sum(),
                    null);
        }
    }
}
