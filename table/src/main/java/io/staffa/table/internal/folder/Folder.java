package io.staffa.table.internal.folder;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.reader.Result;
import io.staffa.reader.internal.FileReader;
import io.staffa.table.internal.query.Catalog;
import io.staffa.table.internal.query.FileFilters;
import io.staffa.table.internal.query.FileRange;
import io.staffa.table.internal.query.InParallel;
import io.staffa.table.internal.query.Member;
import io.staffa.table.internal.query.OpenFiles;
import io.staffa.table.internal.query.StoredFile;
import java.util.List;

/** Files that are listed, with no log of their own: one alone, or a tree of them. */
public record Folder(Schema schema, List<SortColumn> sortKey, List<Member> all, Totals totals) implements Catalog {
    private record Footer(Member member, List<SortColumn> sortKey) {}

    /** Reads the listed files' footers. */
    public static Folder open(Listing listing, List<String> locations, OpenFiles readers) {
        if (listing.files().isEmpty()) {
            throw new StaffaException(
                    String.join(", ", locations) + " holds no Staffa file, so its columns are unknown");
        }
        List<Footer> footers = InParallel.map(
                listing.files().size(), i -> read(i, listing.files().get(i), readers));
        List<Member> members = footers.stream().map(Footer::member).toList();
        SchemaMerger merger = new SchemaMerger();
        members.forEach(member -> merger.add(member.schema(), member.file().location()));
        return new Folder(
                merger.with(listing.partitionColumns()),
                footers.stream()
                        .map(Footer::sortKey)
                        .reduce(Folder::sharedPrefix)
                        .orElseThrow(),
                members,
                Totals.of(members));
    }

    @Override
    public String level() {
        return "partition";
    }

    @Override
    public List<Member> members(Filter filter) {
        return all.stream()
                .filter(member -> !FileFilters.rewrite(filter, schema, member).rulesOut(member.schema()))
                .toList();
    }

    private static Footer read(int position, StoredFile file, OpenFiles readers) {
        try (OpenFiles.Loan loan = readers.borrow(file);
                Result none = loan.reader().scan().limit(0).execute()) {
            FileReader reader = loan.reader();
            return new Footer(
                    new Member(
                            position,
                            FileRange.whole(file, reader.fingerprint()),
                            reader.schema(),
                            reader.rowCount(),
                            none.stats().blockletsTotal(),
                            none.stats().zonesTotal(),
                            null),
                    reader.sortKey());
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
