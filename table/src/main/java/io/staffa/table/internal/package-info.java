/** Not API: folders, and queries across their files. */
@NullMarked
package io.staffa.table.internal;

import org.jspecify.annotations.NullMarked;
