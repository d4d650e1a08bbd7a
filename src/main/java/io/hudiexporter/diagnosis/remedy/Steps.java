package io.hudiexporter.diagnosis.remedy;

import io.hudiexporter.model.finding.CureStep;
import io.hudiexporter.model.timeline.TimelineInstant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Joins the parts of a cure. */
final class Steps {
    private Steps() {}

    @SafeVarargs
    static List<CureStep> concat(List<CureStep>... parts) {
        List<CureStep> steps = new ArrayList<>();
        for (List<CureStep> part : parts) {
            steps.addAll(part);
        }
        return List.copyOf(steps);
    }

    static String times(List<TimelineInstant> instants) {
        return instants.stream().map(TimelineInstant::time).collect(Collectors.joining(", "));
    }
}
