/** Works out the steps that cure a finding. Pure functions; the cure tests run their SQL in Spark. */
@NullMarked
package io.hudiexporter.diagnosis.remedy;

import org.jspecify.annotations.NullMarked;
