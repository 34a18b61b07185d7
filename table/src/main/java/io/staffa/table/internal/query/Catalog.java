package io.staffa.table.internal.query;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.reader.IoStats;
import io.staffa.reader.internal.FileReader;
import io.staffa.table.Snapshot;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What lists a table's files: a folder, or a manifest. Thread-safe. */
public interface Catalog {
    /** Sums over all the files. {@code rows} leaves out those deleted. */
    record Totals(int files, long rows, long bytes, long blocklets, long zones) {
        public static Totals of(List<Member> members) {
            return new Totals(
                    members.size(),
                    members.stream().mapToLong(Member::rows).sum(),
                    members.stream().mapToLong(member -> member.file().length()).sum(),
                    members.stream().mapToLong(Member::blocklets).sum(),
                    members.stream().mapToLong(Member::zones).sum());
        }
    }

    Schema schema();

    List<SortColumn> sortKey();

    Totals totals();

    /** Returns the name of the index level that {@link #members} applies. */
    String level();

    /** Returns the files that may hold rows that match, in order, without opening any. */
    List<Member> members(Filter filter);

    /** Returns a distance that none of a file's rows is nearer than, without opening it. */
    default double leastMetres(Member member, Nearness from) {
        return 0;
    }

    /** Returns a box round a file's shapes, if one is known without opening it, given the position of their first part. */
    default @Nullable Box box(Member member, int x) {
        return null;
    }

    default Optional<Snapshot> snapshot() {
        return Optional.empty();
    }

    default List<String> unreferencedFiles() {
        return List.of();
    }

    /** Checks what the catalog itself stores. */
    default void verify() {}

    /** Checks what the catalog says of a file against its rows. */
    default void verify(Member member, FileReader reader) {}

    /** Returns the size of what the catalog itself stores, and what has been read of it. */
    default IoStats ioStats() {
        return new IoStats(0, 0, 0);
    }

    default void close() {}
}
