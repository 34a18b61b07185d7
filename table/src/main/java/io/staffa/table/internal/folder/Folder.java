package io.staffa.table.internal.folder;

import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.reader.internal.FileReader;
import io.staffa.reader.internal.scan.Helpers;
import io.staffa.reader.internal.source.FileIdentity;
import io.staffa.reader.internal.source.OpenFiles;
import io.staffa.reader.internal.source.SplitList;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.table.DataFile;
import io.staffa.table.internal.query.Catalog;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Files that are listed, with no log of their own: one alone, or a tree of them. */
public record Folder(Schema schema, SplitList splits) implements Catalog {
    /** Reading a footer mostly waits for storage. */
    private static final int THREADS = 16;

    private record Footer(StoredSplit split, Schema schema, List<SortColumn> sortKey) {}

    /** Reads the listed files' footers. */
    public static Folder open(Listing listing, List<String> locations, OpenFiles files) {
        if (listing.files().isEmpty()) {
            throw new StaffaException(
                    String.join(", ", locations) + " holds no Staffa file, so its columns are unknown");
        }
        List<Footer> footers = Helpers.map(
                listing.files().size(), THREADS, i -> read(listing.files().get(i), files));
        SchemaMerger merger = new SchemaMerger();
        footers.forEach(footer -> merger.add(footer.schema, footer.split.location()));
        Schema schema = merger.with(listing.partitionColumns());
        List<SortColumn> sortKey = footers.stream()
                .map(Footer::sortKey)
                .reduce(Folder::sharedPrefix)
                .orElseThrow();
        return new Folder(
                schema,
                new SplitList(
                        schema, sortKey, footers.stream().map(Footer::split).toList()));
    }

    @Override
    public Predicate<FileIdentity> membership() {
        Set<FileIdentity> files = IntStream.range(0, splits.totals().files())
                .mapToObj(position -> splits.split(position).file())
                .collect(Collectors.toSet());
        return files::contains;
    }

    private static Footer read(DataFile listed, OpenFiles files) {
        OpenFiles.Loan loan = files.borrow(listed.location());
        try {
            StaffaFile file = loan.file();
            FileReader.requireStandalone(file);
            return new Footer(
                    StoredSplit.whole(loan, listed.partition()),
                    file.schema(),
                    file.footer().sortKey().describe(file.schema()));
        } finally {
            files.giveBack(loan);
        }
    }

    private static List<SortColumn> sharedPrefix(List<SortColumn> a, List<SortColumn> b) {
        int shared = 0;
        while (shared < Math.min(a.size(), b.size())
                && a.get(shared).name().equalsIgnoreCase(b.get(shared).name())
                && a.get(shared).descending() == b.get(shared).descending()) {
            shared++;
        }
        return a.subList(0, shared);
    }
}
