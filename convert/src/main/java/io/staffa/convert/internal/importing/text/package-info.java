/** Values written as text, in any format: how they are spelled, and which type holds a column of them. */
@NullMarked
package io.staffa.convert.internal.importing.text;

import org.jspecify.annotations.NullMarked;
