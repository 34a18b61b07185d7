/**
 * Seeded generators, and an oracle that answers queries with plain loops over Java objects. The oracle shares no logic
 * with the reader or the writer. Start at {@link io.staffa.testdata.Dataset} and {@link io.staffa.testdata.RandomData}.
 */
@NullMarked
package io.staffa.testdata;

import org.jspecify.annotations.NullMarked;
