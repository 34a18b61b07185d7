/** Keeps a table equal to one in PostgreSQL, by a snapshot and then its logical replication stream. */
@NullMarked
package io.staffa.service.internal.follow;

import org.jspecify.annotations.NullMarked;
