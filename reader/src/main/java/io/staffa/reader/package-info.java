/** Reads Staffa files: scans, lookups, fetches and aggregates. Start at {@link io.staffa.reader.StaffaReader}. */
@NullMarked
package io.staffa.reader;

import org.jspecify.annotations.NullMarked;
