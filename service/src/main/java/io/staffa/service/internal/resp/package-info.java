/** Redis's wire protocol, in its versions 2 and 3. */
@NullMarked
package io.staffa.service.internal.resp;

import org.jspecify.annotations.NullMarked;
