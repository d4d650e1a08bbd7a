/** Rules about a table's files, properties and schema. */
@NullMarked
package io.hudiexporter.diagnosis.rules.table;

import org.jspecify.annotations.NullMarked;
