/** The stream of server-sent events. */
@NullMarked
package io.hudiexporter.web.stream;

import org.jspecify.annotations.NullMarked;
