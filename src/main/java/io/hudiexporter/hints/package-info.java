/** Messages that say that a table has changed, from writers and from S3. Every fact still comes from storage. */
@NullMarked
package io.hudiexporter.hints;

import org.jspecify.annotations.NullMarked;
