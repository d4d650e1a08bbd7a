package io.hudiexporter.web.api;

import io.hudiexporter.fleet.Fleet;
import io.hudiexporter.model.BuildInfo;
import io.hudiexporter.model.event.EventStatus;
import io.hudiexporter.model.state.ExporterStatus;
import io.hudiexporter.query.EventFinder;
import java.time.Clock;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** All that the routes answer from. */
public record Backend(
        Fleet fleet,
        BooleanSupplier ready,
        Supplier<ExporterStatus> pollStatus,
        EventFinder events,
        Supplier<EventStatus> eventStatus,
        Reloadable reloadable,
        BuildInfo build,
        Clock clock) {}
