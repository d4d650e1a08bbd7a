/** How far a writer has read its inputs, and what waits, as records. */
@NullMarked
package io.hudiexporter.model.input;

import org.jspecify.annotations.NullMarked;
