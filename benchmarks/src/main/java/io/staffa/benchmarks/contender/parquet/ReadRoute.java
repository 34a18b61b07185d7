package io.staffa.benchmarks.contender.parquet;

/** How values are taken from parquet-java. */
enum ReadRoute {
    /** Its own ColumnReader and codec. */
    STOCK,
    /**
     * {@link PageCursor}, {@link BufferedInputFile} and {@link ParquetZstd}, the fastest route found through the
     * library.
     */
    PAGES
}
