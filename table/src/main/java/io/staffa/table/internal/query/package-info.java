/** Queries across files, whoever lists them. */
@NullMarked
package io.staffa.table.internal.query;

import org.jspecify.annotations.NullMarked;
