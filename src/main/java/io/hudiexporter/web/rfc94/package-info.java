/** The routes of Hudi's own Timeline UI. */
@NullMarked
package io.hudiexporter.web.rfc94;

import org.jspecify.annotations.NullMarked;
