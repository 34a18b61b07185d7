/** Where files lie: the small interface that every medium implements, and the local file system. */
@NullMarked
package io.staffa.format.storage;

import org.jspecify.annotations.NullMarked;
