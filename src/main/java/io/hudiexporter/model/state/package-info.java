/** What is known of a table and of the exporter, as records. */
@NullMarked
package io.hudiexporter.model.state;

import org.jspecify.annotations.NullMarked;
