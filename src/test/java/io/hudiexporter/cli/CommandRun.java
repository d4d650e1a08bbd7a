package io.hudiexporter.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.testing.SampleTables;
import io.hudiexporter.testing.TestClock;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** One run of the command line in this JVM. */
record CommandRun(int exitCode, String out, String err) {
    /** The folder is both the working one and home. */
    static CommandRun in(Path folder, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        ProcessEnvironment process = new ProcessEnvironment(
                new PrintWriter(out),
                new PrintWriter(err),
                new PathParser(folder, folder),
                Map.of(),
                new TestClock(SampleTables.JUST_WRITTEN),
                false);
        return new CommandRun(Main.run(List.of(args), process), out.toString(), err.toString());
    }

    JsonNode tables() throws IOException {
        return new ObjectMapper().readTree(out).get("tables");
    }
}
