/** Reads settings from files and flags. */
@NullMarked
package io.hudiexporter.settings.parse;

import org.jspecify.annotations.NullMarked;
