/** Lists the files of a timeline. */
@NullMarked
package io.hudiexporter.hudi.listing;

import org.jspecify.annotations.NullMarked;
