/** Streams through JSON and Avro files behind one interface. */
@NullMarked
package io.hudiexporter.hudi.content.cursor;

import org.jspecify.annotations.NullMarked;
