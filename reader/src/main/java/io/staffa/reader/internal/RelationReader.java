package io.staffa.reader.internal;

import io.staffa.format.Schema;
import io.staffa.reader.Scan;
import io.staffa.reader.Split;
import io.staffa.reader.SplitReader;
import io.staffa.reader.internal.query.QueryScan;
import io.staffa.reader.internal.source.Relation;
import io.staffa.reader.internal.source.SplitList;
import io.staffa.reader.internal.source.StoredSplit;
import java.util.List;

/** Reads any splits in the columns of a relation, which closes with it. */
public record RelationReader(Relation relation) implements SplitReader {
    @Override
    public Schema schema() {
        return relation.schema();
    }

    @Override
    public Scan scan(List<? extends Split> splits) {
        List<StoredSplit> stored = splits.stream().map(StoredSplit.class::cast).toList();
        return new QueryScan(relation, new SplitList(relation.schema(), List.of(), stored));
    }

    @Override
    public long bytesRead() {
        return relation.files().ioStats(0).bytesRead();
    }

    @Override
    public void close() {
        relation.close();
    }
}
