package io.staffa.benchmarks.remote;

import io.staffa.benchmarks.contender.RemoteContender;
import io.staffa.benchmarks.contender.staffa.Layout;
import io.staffa.benchmarks.contender.staffa.RemoteStaffa;
import io.staffa.benchmarks.workload.RemoteQuery;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of the report.
 *
 * @param query what is asked, or null for the append
 */
public record RemoteWork(@Nullable RemoteQuery query, Layout layout) {
    static final Layout TABLE = new Layout(8);

    /** The append comes last, as it changes the table. */
    public static List<RemoteWork> all() {
        List<RemoteWork> all = new ArrayList<>();
        for (RemoteQuery query : RemoteQuery.values()) {
            all.add(new RemoteWork(query, Layout.FILE));
            if (!query.followsKey()) {
                all.add(new RemoteWork(query, TABLE));
            }
        }
        all.add(new RemoteWork(null, TABLE));
        return all;
    }

    public String key() {
        return (query == null ? "append" : query.key()) + "/" + layout.name();
    }

    String description() {
        return query == null ? "commit " + Appends.ROWS + " rows" : query.description();
    }

    boolean isFor(RemoteContender contender) {
        return query == null ? contender instanceof RemoteStaffa staffa && !staffa.indexed() : contender.runs(query);
    }
}
