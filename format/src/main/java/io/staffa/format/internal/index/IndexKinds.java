package io.staffa.format.internal.index;

import io.staffa.format.internal.index.inverted.InvertedIndexKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The registry of index kinds. */
public final class IndexKinds {
    public static final IndexKind INVERTED = new InvertedIndexKind();
    public static final List<IndexKind> ALL = List.of(INVERTED);

    private IndexKinds() {}

    /** Returns the kind with a name, or null. A reader ignores an index of a kind that it does not know. */
    public static @Nullable IndexKind named(String name) {
        return ALL.stream().filter(kind -> kind.name().equals(name)).findFirst().orElse(null);
    }
}
