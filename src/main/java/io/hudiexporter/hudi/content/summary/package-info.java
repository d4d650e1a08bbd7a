/** The figures that an instant's details show, from the whole of its file. */
@NullMarked
package io.hudiexporter.hudi.content.summary;

import org.jspecify.annotations.NullMarked;
