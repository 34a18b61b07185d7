package io.staffa.format.internal.file;

import static java.util.Objects.requireNonNull;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.internal.sort.Ranks;
import io.staffa.format.internal.stream.StreamReader;
import io.staffa.format.internal.stream.ValueList;
import org.jspecify.annotations.Nullable;

/**
 * The merge of a column's chunk dictionaries, and a map from each chunk's ids to its own. Files do not store it, so
 * writers share nothing.
 *
 * @param values the distinct values in ascending order
 * @param ids the global id of every chunk's entries, one chunk after another
 * @param firstIds where each blocklet's entries start in {@code ids}
 */
public record GlobalDictionary(ColumnVector values, LongVector ids, int[] firstIds) {
    /** Returns the dictionary, or null if some chunk has values but no dictionary, or they are too large to cache. */
    static @Nullable GlobalDictionary merge(StaffaFile file, int column, StreamReader reader) {
        ColumnVector entries = ColumnVector.of(file.schema().field(column).type());
        int[] firstIds = new int[file.blockletCount()];
        for (int blocklet = 0; blocklet < firstIds.length; blocklet++) {
            if (file.chunk(blocklet, column).dictionary() == null
                    && !file.column(column).statistics().isAllNull(blocklet)) {
                return null;
            }
        }
        for (int blocklet = 0; blocklet < firstIds.length; blocklet++) {
            firstIds[blocklet] = entries.size();
            ValueList dictionary = file.chunk(blocklet, column).dictionary();
            if (dictionary != null) {
                entries.appendRange(dictionary.all(reader), 0, dictionary.size());
            }
            if (!file.source().cache().hasRoomFor(entries.sizeInBytes())) {
                return null;
            }
        }
        Ranks merged = requireNonNull(Ranks.of(entries, Integer.MAX_VALUE, new LongVector(DataType.BIGINT)));
        return new GlobalDictionary(merged.distinct(), merged.ids(), firstIds);
    }

    public int globalId(int blocklet, int chunkId) {
        return (int) ids.longAt(firstIds[blocklet] + chunkId);
    }
}
