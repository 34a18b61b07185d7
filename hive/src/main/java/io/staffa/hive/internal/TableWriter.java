package io.staffa.hive.internal;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.hadoop.HadoopStorage;
import io.staffa.hadoop.StaffaOutput;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.io.ObjectWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Progressable;

/** Writes one file, sorted and indexed as its table's properties say. */
public final class TableWriter implements FileSinkOperator.RecordWriter {
    private final WideningWriter writer;
    private long sortBytes;

    /** Starts the file. */
    public TableWriter(JobConf job, Path path, Properties table, Progressable progress) {
        TableColumns columns = TableColumns.of(table);
        Schema schema = HiveTypes.schema(columns.names(), columns.types());
        WriterOptions options = WriterOptions.defaults().overwrite().threads(1).onProgress(rows -> progress.progress());
        String key = table.getProperty("staffa.sort.by", "");
        if (!key.isBlank()) {
            if (table.getProperty("bucket_field_name") != null) {
                // Hive's merge joins trust the order in which it wrote each bucket.
                throw new StaffaException("A bucketed table takes its order from SORTED BY, not from staffa.sort.by");
            }
            options = options.sortBy(key);
        }
        for (String index : StaffaOutput.items(table.getProperty("staffa.index", ""))) {
            options = options.index(index);
        }
        try {
            path.getFileSystem(job).mkdirs(path.getParent());
        } catch (IOException e) {
            throw new StaffaException("Cannot create the folder of " + path, e);
        }
        sortBytes = SortMemory.PROCESS.take();
        try {
            writer = new WideningWriter(
                    new HadoopStorage(job), path.toString(), schema, options.memoryBudget(sortBytes));
        } catch (RuntimeException e) {
            SortMemory.PROCESS.giveBack(sortBytes);
            throw e;
        }
    }

    @Override
    public void write(Writable row) {
        writer.write((Object[]) ((ObjectWritable) row).get());
    }

    @Override
    public void close(boolean abort) {
        try {
            if (abort) {
                writer.abort();
            } else {
                writer.commit();
            }
        } finally {
            SortMemory.PROCESS.giveBack(sortBytes);
            // Hive aborts a writer whose commit failed, which closes it twice.
            sortBytes = 0;
        }
    }
}
