package io.staffa.convert.internal.importing.staffa;

import io.staffa.convert.internal.importing.columnar.ColumnarSource;
import io.staffa.convert.internal.importing.source.DeclaredColumns;
import io.staffa.convert.internal.storage.Location;
import java.util.List;

/** Staffa files and tables, read where they lie. */
public final class StaffaSource extends ColumnarSource {
    /** Reads the footers, and each table's newest version. */
    public StaffaSource(List<Location> inputs, DeclaredColumns declared, int threads) {
        super(inputs.stream().map(input -> StaffaInput.of(input, threads)).toList(), declared);
    }

    @Override
    public List<String> notes() {
        return List.of();
    }
}
