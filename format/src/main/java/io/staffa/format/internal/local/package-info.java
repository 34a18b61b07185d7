/** Storage on the local file system. */
@NullMarked
package io.staffa.format.internal.local;

import org.jspecify.annotations.NullMarked;
