/** The settings, as records. */
@NullMarked
package io.hudiexporter.settings;

import org.jspecify.annotations.NullMarked;
