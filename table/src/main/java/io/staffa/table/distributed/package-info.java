/**
 * A table's work in parts, for an engine whose tasks run in other processes. A {@link
 * io.staffa.table.distributed.PinnedTable} keeps a query to one state while it is planned, and a {@link
 * io.staffa.table.distributed.DistributedWrite} commits the files of many tasks at once. What is serialisable here needs
 * the same version of Staffa at both ends.
 */
@NullMarked
package io.staffa.table.distributed;

import org.jspecify.annotations.NullMarked;
