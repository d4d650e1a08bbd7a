/** Schemas and their changes, as records. */
@NullMarked
package io.hudiexporter.model.schema;

import org.jspecify.annotations.NullMarked;
