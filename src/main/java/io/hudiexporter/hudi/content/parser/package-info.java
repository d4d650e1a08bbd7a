/** Streams through JSON and Avro files behind one interface. */
@NullMarked
package io.hudiexporter.hudi.content.parser;

import org.jspecify.annotations.NullMarked;
