package io.staffa.service.internal.follow;

import io.staffa.format.storage.Storage;
import io.staffa.table.TableOptions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to follow, and where to.
 *
 * @param table its name as SQL would have it
 * @param options for a new table. What they leave open is chosen to suit the source
 * @param slot tells the slot and publication from others, if the two tables' names do not
 * @param asText columns to keep as PostgreSQL's text for them
 * @param skipped columns to leave out
 * @param once whether to stop on catching up
 */
public record FollowSettings(
        PostgresAddress address,
        String table,
        Storage storage,
        String location,
        TableOptions options,
        @Nullable String slot,
        Set<String> asText,
        Set<String> skipped,
        boolean once) {}
