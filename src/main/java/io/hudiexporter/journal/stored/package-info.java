/**
 * The JSON in the journal's rows. Each record here is a part of the format: its components keep their names when the
 * model's are renamed, and a component that is added must be nullable, since older rows lack it.
 */
@NullMarked
package io.hudiexporter.journal.stored;

import org.jspecify.annotations.NullMarked;
