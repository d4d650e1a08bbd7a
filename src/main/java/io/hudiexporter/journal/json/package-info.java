/**
 * The JSON rows of formats 1 and 2, which are read only to upgrade a file. Each record here is a part of those formats,
 * so its components keep their names when the model's are renamed.
 */
@NullMarked
package io.hudiexporter.journal.json;

import org.jspecify.annotations.NullMarked;
