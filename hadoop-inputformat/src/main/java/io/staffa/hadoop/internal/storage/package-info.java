/** Files on a Hadoop FileSystem. */
@NullMarked
package io.staffa.hadoop.internal.storage;

import org.jspecify.annotations.NullMarked;
