/** Decides which values of table properties and extra metadata may be shown. */
@NullMarked
package io.hudiexporter.hudi.masking;

import org.jspecify.annotations.NullMarked;
