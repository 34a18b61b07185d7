package io.staffa.benchmarks.contender.parquet;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.workload.Queries;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.filter2.columnindex.RowRanges;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.internal.filter2.columnindex.ColumnIndexFilter;
import org.apache.parquet.io.api.Binary;

/** Finds the rows that R3's filters may match, by the row groups' statistics and then the page indexes. */
final class R3Pruning {
    private static final Binary FLAG = Binary.fromConstantByteArray(Queries.R3_FLAG);
    private static final Binary INSTRUCT = Binary.fromConstantByteArray(Queries.R3_INSTRUCT);
    private static final Binary MODE = Binary.fromConstantByteArray(Queries.R3_MODE);
    private static final int LINE = (int) Queries.R3_LINE;
    private static final Set<ColumnPath> PATHS =
            Column.names(Queries.R3_ORDER).stream().map(ColumnPath::get).collect(Collectors.toSet());
    private static final FilterCompat.Filter FILTER = FilterCompat.get(Stream.<FilterPredicate>of(
                    FilterApi.eq(FilterApi.binaryColumn(Column.RETURN_FLAG.columnName()), FLAG),
                    FilterApi.eq(FilterApi.binaryColumn(Column.SHIP_INSTRUCTIONS.columnName()), INSTRUCT),
                    FilterApi.eq(FilterApi.intColumn(Column.LINE_NUMBER.columnName()), LINE),
                    FilterApi.eq(FilterApi.binaryColumn(Column.SHIP_MODE.columnName()), MODE),
                    FilterApi.eq(FilterApi.longColumn(Column.DISCOUNT.columnName()), Queries.R3_DISCOUNT))
            .reduce(FilterApi::and)
            .orElseThrow());

    private R3Pruning() {}

    static RowRanges candidates(ParquetFileReader reader, int group, BlockMetaData metadata) {
        // By hand, as the library's StatisticsFilter builds a map of the columns for every row group.
        boolean mayMatch = spans(metadata, Column.RETURN_FLAG, FLAG)
                && spans(metadata, Column.SHIP_INSTRUCTIONS, INSTRUCT)
                && spans(metadata, Column.LINE_NUMBER, LINE)
                && spans(metadata, Column.SHIP_MODE, MODE)
                && spans(metadata, Column.DISCOUNT, Queries.R3_DISCOUNT);
        return mayMatch
                ? ColumnIndexFilter.calculateRowRanges(
                        FILTER, reader.getColumnIndexStore(group), PATHS, metadata.getRowCount())
                : RowRanges.EMPTY;
    }

    @SuppressWarnings("unchecked") // The library returns a raw type.
    private static <T extends Comparable<T>> boolean spans(BlockMetaData group, Column column, T value) {
        Statistics<T> statistics = group.getColumns().get(column.position()).getStatistics();
        return statistics.compareMinToValue(value) <= 0 && statistics.compareMaxToValue(value) >= 0;
    }
}
