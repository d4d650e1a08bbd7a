/** One poll of one table: read, update, diagnose, publish. */
@NullMarked
package io.hudiexporter.poll;

import org.jspecify.annotations.NullMarked;
