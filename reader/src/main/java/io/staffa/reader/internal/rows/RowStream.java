package io.staffa.reader.internal.rows;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.reader.internal.scan.Operator;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.Scanner;
import org.jspecify.annotations.Nullable;

/** The matching rows in file order, a zone at a time. */
public final class RowStream implements Operator {
    private final Projection projection;
    private boolean started;

    public RowStream(Projection projection) {
        this.projection = projection;
    }

    @Override
    public Schema schema() {
        return projection.schema();
    }

    @Override
    public @Nullable Batch next(Scanner scanner) {
        if (!scanner.nextMatches()) {
            return null;
        }
        if (!started) {
            started = true;
            scanner.workspace()
                    .file()
                    .prefetch(projection.columns(), scanner.workspace().decoder());
        }
        return scanner.read(projection);
    }
}
