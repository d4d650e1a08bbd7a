/** The time as rules and cures see it. */
@NullMarked
package io.hudiexporter.diagnosis.clock;

import org.jspecify.annotations.NullMarked;
