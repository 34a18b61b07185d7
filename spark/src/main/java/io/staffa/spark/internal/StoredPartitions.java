package io.staffa.spark.internal;

import io.staffa.format.storage.Storage;
import io.staffa.table.Snapshot;
import io.staffa.table.Table;
import io.staffa.table.TableLocation;
import io.staffa.table.TableOptions;
import io.staffa.writer.WriterOptions;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.execution.datasources.DataSourceUtils;
import scala.jdk.javaapi.CollectionConverters;

/** A table records its partition columns, as no folders show them, and its next writer may not name them. */
public final class StoredPartitions {
    private static final String KEY = "staffa.spark.partitions";

    private StoredPartitions() {}

    public static WriterOptions record(WriterOptions layout, List<String> columns) {
        return layout.metadata(
                KEY,
                DataSourceUtils.encodePartitioningColumns(
                        CollectionConverters.asScala(columns).toList()));
    }

    /** Returns nothing if they are unknown: one was dropped, or the table has no record but is arranged as a partitioned one would be. */
    public static Optional<List<String>> of(Storage storage, String location) {
        if (new TableLocation(storage, location).newestVersion() == 0) {
            return Optional.of(List.of());
        }
        try (Table table = Table.open(storage, List.of(location))) {
            Snapshot snapshot = table.snapshot().orElseThrow();
            TableOptions options = snapshot.options();
            String recorded = options.layout().metadata().get(KEY);
            if (recorded != null) {
                List<String> first = CollectionConverters.asJava(DataSourceUtils.decodePartitioningColumns(recorded));
                return Optional.of(first.stream()
                                .flatMap(name -> snapshot.presentNameOf(name).stream())
                                .toList())
                        .filter(present -> present.size() == first.size());
            }
            return options.layout().sortKey().isEmpty() && options.partitioner().isEmpty()
                    ? Optional.of(List.of())
                    : Optional.empty();
        }
    }
}
