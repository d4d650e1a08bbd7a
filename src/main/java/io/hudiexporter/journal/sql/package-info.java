/**
 * The journal's SQL tables: how they are built and upgraded, and how states and events become their rows.
 */
@NullMarked
package io.hudiexporter.journal.sql;

import org.jspecify.annotations.NullMarked;
