/** Findings and their cures, as records. */
@NullMarked
package io.hudiexporter.model.finding;

import org.jspecify.annotations.NullMarked;
