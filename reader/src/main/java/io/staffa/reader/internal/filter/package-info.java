/** Tests of a zone's rows, on encoded values where that can be done. */
@NullMarked
package io.staffa.reader.internal.filter;

import org.jspecify.annotations.NullMarked;
