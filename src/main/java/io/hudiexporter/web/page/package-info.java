/** The pages that people open. */
@NullMarked
package io.hudiexporter.web.page;

import org.jspecify.annotations.NullMarked;
