/** Asks Kafka clusters for their topics' offsets. It reads no record, and joins no group. */
@NullMarked
package io.hudiexporter.kafka;

import org.jspecify.annotations.NullMarked;
