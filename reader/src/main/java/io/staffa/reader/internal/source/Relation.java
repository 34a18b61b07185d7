package io.staffa.reader.internal.source;

import io.staffa.format.Schema;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Some columns, and the open files that they are read from: what all queries on one file or snapshot share. Thread-safe. */
public final class Relation implements AutoCloseable {
    private final String name;
    private final Schema schema;
    private final OpenFiles files;
    private final FileShape ownShape;
    private final Map<Schema, FileShape> otherShapes = new ConcurrentHashMap<>();
    private final Set<String> filesRead = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean closed = new AtomicBoolean();

    /** Takes over one owner's share of the files. The name is for messages. */
    public Relation(String name, Schema schema, OpenFiles files) {
        this.name = name;
        this.schema = schema;
        this.files = files;
        this.ownShape = new FileShape(schema, schema, name);
    }

    public String name() {
        return name;
    }

    public Schema schema() {
        return schema;
    }

    public OpenFiles files() {
        return files;
    }

    /** Lends a split's file to a query. */
    public OpenFiles.Loan borrow(StoredSplit split) {
        checkOpen();
        OpenFiles.Loan loan = files.borrow(split);
        filesRead.add(split.location());
        return loan;
    }

    /** Returns how many files queries have borrowed. */
    public int filesRead() {
        return filesRead.size();
    }

    @SuppressWarnings("ReferenceEquality")
    public FileShape shapeOf(OpenFiles.Loan loan) {
        FileShape shape = loan.shape;
        if (shape == null || shape.table() != schema) {
            shape = shapeOf(loan.file().schema(), loan.identity().location());
            loan.shape = shape;
        }
        return shape;
    }

    FileShape shapeOf(Schema file, String location) {
        return file.equals(schema)
                ? ownShape
                : otherShapes.computeIfAbsent(file, key -> new FileShape(schema, key, location));
    }

    public void checkOpen() {
        if (closed.get()) {
            throw new IllegalStateException("The reader of " + name + " is closed");
        }
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            ownShape.close();
            otherShapes.values().forEach(FileShape::close);
            files.release();
        }
    }
}
