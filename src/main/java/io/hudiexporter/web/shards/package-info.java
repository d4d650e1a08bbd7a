/** Asks the other shards for their part of an answer. */
@NullMarked
package io.hudiexporter.web.shards;

import org.jspecify.annotations.NullMarked;
