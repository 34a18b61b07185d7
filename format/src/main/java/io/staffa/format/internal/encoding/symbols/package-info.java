/** Text as fixed-width codes of trained symbols: FSST with up to 4,096 symbols of up to 16 bytes, and no escapes. */
@NullMarked
package io.staffa.format.internal.encoding.symbols;

import org.jspecify.annotations.NullMarked;
