package io.staffa.tools.internal.importing.parquet;

import io.staffa.format.Batch;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.tools.internal.importing.source.ColumnNames;
import io.staffa.tools.internal.importing.source.DeclaredColumns;
import io.staffa.tools.internal.importing.source.Messages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.crypto.ParquetCryptoRuntimeException;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.Type;

/** One Parquet file, whose footer has been read. */
final class ParquetFile {
    final Path path;
    /** The columns in the file's order, with their declared types. */
    final Schema schema;

    final long rowCount;

    private final List<ValueDecoder> decoders = new ArrayList<>();

    ParquetFile(Path path, DeclaredColumns declared) {
        this.path = path;
        List<Field> fields = new ArrayList<>();
        try (ParquetFileReader reader = guarded(this::open)) {
            for (Type column : reader.getFileMetaData().getSchema().getFields()) {
                fields.add(map(column, ColumnNames.orNumbered(column.getName(), fields.size()), declared));
            }
            rowCount = guarded(() -> checkedRowCount(reader));
        } catch (IOException e) {
            throw Messages.cannotRead(path, e);
        }
        schema = ColumnNames.schemaOf(path, fields);
    }

    /** Passes on the rows in a batch whose columns are this file's, in any order. */
    void read(Batch batch, Consumer<Batch> sink) {
        try (ParquetFileReader reader = guarded(this::open)) {
            for (long row = 0; row < rowCount; ) {
                long firstRow = row;
                RowGroup group = guarded(() -> new RowGroup(reader, path, firstRow, schema, decoders));
                while (guarded(() -> group.fill(batch))) {
                    sink.accept(batch);
                    row += batch.rowCount();
                }
            }
        } catch (IOException e) {
            throw Messages.cannotRead(path, e);
        }
    }

    private Field map(Type column, String name, DeclaredColumns declared) {
        try {
            Field given = declared.find(name);
            ColumnMapping mapping = ColumnMapping.of(column, given == null ? null : given.type());
            boolean nullable = !column.isRepetition(Type.Repetition.REQUIRED) && (given == null || given.nullable());
            Field field = new Field(name, given == null ? mapping.type() : given.type(), nullable);
            decoders.add(field.type().equals(mapping.type()) ? mapping.decoder() : new Conversion(mapping, field));
            return field;
        } catch (StaffaException e) {
            throw Messages.at(path.toString(), name, e);
        }
    }

    /** Checks the footer against the file's length, so that a damaged size never becomes an allocation. */
    private long checkedRowCount(ParquetFileReader reader) throws IOException {
        long length = path.toFile().length();
        for (BlockMetaData group : reader.getRowGroups()) {
            for (ColumnChunkMetaData chunk : group.getColumns()) {
                try {
                    Codecs.requireReadable(chunk.getCodec());
                } catch (StaffaException e) {
                    throw Messages.at(path.toString(), chunk.getPath().toDotString(), e);
                }
                if (chunk.getTotalSize() > length || chunk.getValueCount() != group.getRowCount()) {
                    throw new IOException("the footer's sizes do not agree");
                }
            }
            if (group.getRowCount() < 0) {
                throw new IOException("a row count is negative");
            }
        }
        return reader.getRecordCount();
    }

    private ParquetFileReader open() throws IOException {
        ParquetConfiguration configuration = new PlainParquetConfiguration();
        ParquetReadOptions options = ParquetReadOptions.builder(configuration)
                .withCodecFactory(new Codecs(configuration))
                .usePageChecksumVerification()
                .build();
        LocalInputFile file = new LocalInputFile(path) {
            // The library's messages name a file by this.
            @Override
            public String toString() {
                return path.toString();
            }
        };
        return ParquetFileReader.open(file, options);
    }

    /** Runs a call to the library, which meets damage with exceptions of every class. */
    private <T> T guarded(Callable<T> call) {
        try {
            return call.call();
        } catch (StaffaException e) {
            throw e;
        } catch (ParquetCryptoRuntimeException e) {
            throw new StaffaException(path + " is encrypted. Save it without encryption", e);
        } catch (Exception e) {
            String detail = String.valueOf(e.getMessage()).contains("CRC") ? ": a page fails its checksum" : "";
            throw new StaffaException(
                    path + " is damaged, cut short or not Parquet" + detail + ". Copy or write it again", e);
        }
    }
}
