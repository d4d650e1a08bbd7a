/** What a rule is, and what it is given. */
@NullMarked
package io.hudiexporter.diagnosis.rules;

import org.jspecify.annotations.NullMarked;
