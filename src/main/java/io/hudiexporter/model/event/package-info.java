/** Events, as records. */
@NullMarked
package io.hudiexporter.model.event;

import org.jspecify.annotations.NullMarked;
