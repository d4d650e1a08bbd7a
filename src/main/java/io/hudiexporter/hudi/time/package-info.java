/** Turns instant times into timestamps. */
@NullMarked
package io.hudiexporter.hudi.time;

import org.jspecify.annotations.NullMarked;
