package io.staffa.tools.internal.command;

import io.staffa.format.Filter;
import io.staffa.reader.IoStats;
import io.staffa.table.DataFile;
import io.staffa.table.Table;
import io.staffa.table.internal.Tables;
import io.staffa.tools.internal.sql.SqlQuery;
import io.staffa.tools.internal.storage.Location;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * What a query is run on. Of a plain folder, it opens only the partitions that the query asks for, unless the other
 * files could change the answer.
 *
 * @param count all the files, opened or not
 * @param besides the bytes of the files left out of the table, and what was read before it was opened
 */
record QueriedFiles(Table table, int count, IoStats besides) implements AutoCloseable {
    static QueriedFiles open(SqlQuery query) {
        Location location = Location.of(query.location());
        List<String> names = List.of(location.name());
        AtomicBoolean narrowed = new AtomicBoolean();
        Table some = Tables.open(location.storage(), names, columns -> {
            List<Filter> terms = query.partitionTerms(columns);
            narrowed.set(!terms.isEmpty());
            return new Filter.And(terms);
        });
        if (!narrowed.get()) {
            return new QueriedFiles(some, some.fileCount(), new IoStats(0, 0, 0));
        }
        IoStats io = some.ioStats();
        try {
            List<DataFile> all = Tables.list(location.storage(), names);
            if (all.size() == some.fileCount() || query.isUnchangedByOtherFiles(some)) {
                long bytes = all.stream().mapToLong(DataFile::length).sum();
                return new QueriedFiles(some, all.size(), new IoStats(bytes - io.bytesTotal(), 0, 0));
            }
        } catch (RuntimeException e) {
            some.close();
            throw e;
        }
        some.close();
        Table whole = location.openTable();
        return new QueriedFiles(whole, whole.fileCount(), new IoStats(0, io.bytesRead(), io.readCalls()));
    }

    IoStats ioStats() {
        IoStats own = table.ioStats();
        return new IoStats(
                own.bytesTotal() + besides.bytesTotal(),
                own.bytesRead() + besides.bytesRead(),
                own.readCalls() + besides.readCalls());
    }

    @Override
    public void close() {
        table.close();
    }
}
