/** Reads {@code hoodie.properties}. */
@NullMarked
package io.hudiexporter.hudi.properties;

import org.jspecify.annotations.NullMarked;
