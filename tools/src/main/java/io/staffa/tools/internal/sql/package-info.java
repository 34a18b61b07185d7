/** Translates the SQL that Staffa runs alone to the reader's scans, without loading DuckDB. */
@NullMarked
package io.staffa.tools.internal.sql;

import org.jspecify.annotations.NullMarked;
