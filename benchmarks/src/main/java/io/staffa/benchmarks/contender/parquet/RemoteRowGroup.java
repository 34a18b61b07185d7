package io.staffa.benchmarks.contender.parquet;

import io.staffa.benchmarks.contender.parquet.S3InputFile.Range;
import io.staffa.benchmarks.data.Column;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/**
 * One row group on S3, which is read as if it were a file.
 *
 * @param firstRow the number of its first row among those of all files
 */
record RemoteRowGroup(S3InputFile file, FileMetaData fileMetadata, BlockMetaData metadata, long firstRow) {
    static final ParquetReadOptions OPTIONS = ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new ParquetZstd())
            .withUseHadoopVectoredIo(true)
            .build();

    ColumnChunkMetaData chunk(Column column) {
        return metadata.getColumns().get(column.position());
    }

    Stream<Range> pages(List<Column> columns) {
        return columns.stream().map(this::chunk).map(chunk -> Range.of(chunk.getStartingPos(), chunk.getTotalSize()));
    }

    Stream<Range> pageIndexes() {
        return metadata.getColumns().stream()
                .flatMap(chunk -> Stream.of(chunk.getColumnIndexReference(), chunk.getOffsetIndexReference()))
                .filter(Objects::nonNull)
                .map(index -> Range.of(index.getOffset(), index.getLength()));
    }

    Stream<Range> bloomFilter(Column column) {
        return Stream.of(chunk(column))
                .filter(chunk -> chunk.getBloomFilterOffset() > 0)
                .map(chunk -> Range.of(chunk.getBloomFilterOffset(), chunk.getBloomFilterLength()));
    }

    boolean bloomFilterAllows(Column column, long value) throws IOException {
        if (bloomFilter(column).findAny().isEmpty()) {
            return true;
        }
        try (ParquetFileReader reader = ParquetFileReader.open(file, footer(), OPTIONS, file.newStream())) {
            BloomFilter bloom = reader.readBloomFilter(chunk(column));
            return bloom.findHash(bloom.hash(value));
        }
    }

    /** Answers a query, and then drops the pages, as an open file may keep metadata but no rows. */
    <R> R read(Tasks.Task<ParquetSession, R> query) throws IOException {
        try (ParquetSession session = new ParquetSession(new OpenParquetFile(file, OPTIONS, footer()))) {
            return query.apply(session);
        } finally {
            file.forget(Range.of(metadata.getStartingPos(), metadata.getCompressedSize()));
        }
    }

    private ParquetMetadata footer() {
        return new ParquetMetadata(fileMetadata, List.of(metadata));
    }
}
