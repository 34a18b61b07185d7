/** The formats for Hadoop's older {@code mapred} API. They take the same settings as those for {@code mapreduce}. */
@NullMarked
package io.staffa.hadoop.mapred;

import org.jspecify.annotations.NullMarked;
