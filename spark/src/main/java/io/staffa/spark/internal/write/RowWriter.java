package io.staffa.spark.internal.write;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import io.staffa.spark.internal.ExecutorStorage;
import io.staffa.spark.internal.types.RowBatcher;
import io.staffa.table.distributed.PartWriter;
import io.staffa.table.distributed.WriteJob;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;

/** A task of a {@link PartitionOverwrite}. */
record RowWriter(RowBatcher rows, PartWriter files) implements DataWriter<InternalRow> {
    /** Spark's Kryo cannot write a record. */
    @DefaultSerializer(JavaSerializer.class)
    record Finished(PartWriter.Files files) implements WriterCommitMessage {}

    record Factory(WriteJob job, StructType columns, Broadcast<ExecutorStorage> storage) implements DataWriterFactory {
        @Override
        public DataWriter<InternalRow> createWriter(int partition, long task) {
            return new RowWriter(
                    new RowBatcher(columns, job.schema()),
                    WriteStages.writerOfTask(
                            job, WriteJob.ANY_PARTITION, storage.value().storage()));
        }
    }

    @Override
    public void write(InternalRow row) {
        rows.add(row, files::write);
    }

    @Override
    public WriterCommitMessage commit() {
        rows.flush(files::write);
        return new Finished(files.finish());
    }

    @Override
    public void abort() {
        // Spark closes next, which removes the files.
    }

    @Override
    public void close() {
        files.close();
    }
}
