package io.staffa.table.internal;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.reader.BlockletSpan;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.table.DataFile;
import io.staffa.table.FileView;
import java.util.List;

public final class MappedFile implements FileView {
    public MappedFile(StaffaReader r, Schema s, DataFile f) {}

    public Result read(List<String> c, Filter f, long a, long b) {
        throw new UnsupportedOperationException();
    }

    public List<BlockletSpan> blocklets(Filter f) {
        throw new UnsupportedOperationException();
    }
}
