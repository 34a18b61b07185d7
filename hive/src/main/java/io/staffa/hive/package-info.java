/** Staffa tables in Hive: the classes behind {@code STORED AS STAFFA}. */
@NullMarked
package io.staffa.hive;

import org.jspecify.annotations.NullMarked;
