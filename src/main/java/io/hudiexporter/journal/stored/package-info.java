/**
 * The bytes in the journal's rows. Each class here writes and reads the values of one record of the model, one by one. The
 * order of those calls is the format, and no name from the model is a part of it.
 */
@NullMarked
package io.hudiexporter.journal.stored;

import org.jspecify.annotations.NullMarked;
