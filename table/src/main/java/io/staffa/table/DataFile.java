package io.staffa.table;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One file of a table or folder. */
public interface DataFile {
    /** Returns where it lies on its storage. */
    String location();

    /** Returns its size in bytes. */
    long length();

    /** Returns the values of a folder's partition columns, in the classes of their types. */
    Map<String, @Nullable Object> partition();
}
