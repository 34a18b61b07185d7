/** Not API: the reader and its queries. */
@NullMarked
package io.staffa.reader.internal;

import org.jspecify.annotations.NullMarked;
