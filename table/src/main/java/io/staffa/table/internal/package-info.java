/** What lies behind tables, and what engines and tools use of it. */
@NullMarked
package io.staffa.table.internal;

import org.jspecify.annotations.NullMarked;
