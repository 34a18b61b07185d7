/** What a query runs on: splits, the open files behind them, and how those files' columns make a table's. */
@NullMarked
package io.staffa.reader.internal.source;

import org.jspecify.annotations.NullMarked;
