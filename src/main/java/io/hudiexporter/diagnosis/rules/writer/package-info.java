/** Rules about writers. */
@NullMarked
package io.hudiexporter.diagnosis.rules.writer;

import org.jspecify.annotations.NullMarked;
