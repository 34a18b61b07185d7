package io.staffa.table.internal;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.BlockletSpan;
import io.staffa.reader.IoStats;
import io.staffa.reader.Scan;
import io.staffa.reader.StaffaReader;
import io.staffa.table.DataFile;
import io.staffa.table.FilePlan;
import io.staffa.table.Table;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Files that are listed, with no log of their own: one alone, or a tree of them. */
public final class Folder implements Table {
    /** Each open reader holds a descriptor and a cache, so a larger folder opens its files as it needs them. */
    private static final int MOST_KEPT_OPEN = 4;

    private final List<Member> members;
    private final Schema schema;
    private volatile boolean closed;

    private Folder(List<Member> members, Schema schema) {
        this.members = members;
        this.schema = schema;
    }

    public static Table open(Storage storage, List<String> locations) {
        Listing listing = Listing.of(storage, locations);
        if (listing.files().isEmpty()) {
            throw new StaffaException(
                    String.join(", ", locations) + " holds no Staffa file, so its columns are unknown");
        }
        Queue<Member> opened = new ConcurrentLinkedQueue<>();
        try {
            List<Member> members = InParallel.map(listing.files().size(), i -> {
                Member member = new Member(
                        storage,
                        listing.files().get(i),
                        i < MOST_KEPT_OPEN ? Member.Afterwards.KEEP_OPEN : Member.Afterwards.CLOSE);
                opened.add(member);
                return member;
            });
            SchemaMerger merger = new SchemaMerger();
            members.forEach(member -> merger.add(member.schema, member.file.location()));
            return new Folder(members, merger.with(listing.partitionColumns()));
        } catch (RuntimeException e) {
            opened.forEach(Member::close);
            throw e;
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long rowCount() {
        return members.stream().mapToLong(member -> member.rowCount).sum();
    }

    @Override
    public List<DataFile> files() {
        return members.stream().map(member -> member.file).toList();
    }

    @Override
    public Scan scan() {
        Member first = members().get(0);
        return members.size() == 1 && first.schema.equals(schema)
                ? first.withReader(StaffaReader::scan)
                : new FolderScan(this, Query.all(schema));
    }

    @Override
    public List<FilePlan> plan(Filter filter) {
        FileFilters.check(filter, schema);
        return InParallel.map(members().size(), i -> {
            Member member = members.get(i);
            FileFilter own = FileFilters.rewrite(filter, new FileColumns(schema, member.schema, member.file));
            List<BlockletSpan> spans = own.rulesOut(member.schema)
                    ? List.of()
                    : member.withReader(reader -> reader.blocklets(own.onFile()));
            return new FilePlan(member.file, member.fingerprint, (int) member.blocklets, spans);
        });
    }

    @Override
    public IoStats ioStats() {
        return members.stream()
                .map(Member::ioStats)
                .reduce(
                        new IoStats(0, 0, 0),
                        (a, b) -> new IoStats(
                                a.bytesTotal() + b.bytesTotal(),
                                a.bytesRead() + b.bytesRead(),
                                a.readCalls() + b.readCalls()));
    }

    List<Member> members() {
        if (closed) {
            throw new IllegalStateException("The table is closed");
        }
        return members;
    }

    @Override
    public void close() {
        closed = true;
        members.forEach(Member::close);
    }
}
