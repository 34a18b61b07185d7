/** The Bloom filter: whether a blocklet lacks a value. */
@NullMarked
package io.staffa.format.internal.index.bloom;

import org.jspecify.annotations.NullMarked;
