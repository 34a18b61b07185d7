package io.staffa.format.internal.file;

import io.staffa.format.DataType;
import io.staffa.format.Schema;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexSite;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.internal.io.Place;
import io.staffa.format.internal.io.Source;
import java.util.List;

/** A file-wide index, opened on demand. Thread-safe. */
public final class FileIndex {
    private final IndexSite site;
    private final List<Integer> columns;
    private final Cache.Slot<Index> opened = new Cache.Slot<>();

    FileIndex(Source source, Footer footer, IndexKind kind, Footer.IndexEntry entry) {
        Schema schema = footer.schema();
        this.columns = entry.columns();
        List<DataType> types =
                columns.stream().map(column -> schema.field(column).type()).toList();
        this.site = new IndexSite(
                source,
                entry.header(),
                kind,
                types,
                footer.rowCount(),
                new Place(kind.name() + " index", schema.field(columns.get(0)).name(), -1));
    }

    public IndexKind kind() {
        return site.kind();
    }

    public List<Integer> columns() {
        return columns;
    }

    public Index open() {
        Index index = opened.value();
        return index != null
                ? index
                : site.source()
                        .cache()
                        .fill(opened, site.open(), 8L * site.header().length());
    }

    public RuntimeException fault(RuntimeException cause) {
        return site.fault(cause);
    }
}
