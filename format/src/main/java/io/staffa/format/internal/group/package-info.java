/** Column groups: several columns stored as one stream of records, a row each. */
@NullMarked
package io.staffa.format.internal.group;

import org.jspecify.annotations.NullMarked;
