/** The forms in which writers record how far they have read their sources. */
@NullMarked
package io.hudiexporter.hudi.position;

import org.jspecify.annotations.NullMarked;
