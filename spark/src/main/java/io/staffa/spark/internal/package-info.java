/** What reads and writes share: where a table lies, and the way to its storage. */
@NullMarked
package io.staffa.spark.internal;

import org.jspecify.annotations.NullMarked;
