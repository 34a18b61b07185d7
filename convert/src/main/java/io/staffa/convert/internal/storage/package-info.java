/** The places that are read and written, and local copies of inputs. */
@NullMarked
package io.staffa.convert.internal.storage;

import org.jspecify.annotations.NullMarked;
