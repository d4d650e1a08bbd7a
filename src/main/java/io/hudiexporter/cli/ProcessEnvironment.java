package io.hudiexporter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Secrets;
import io.hudiexporter.settings.parse.PathParser;
import io.hudiexporter.storage.AllStores;
import io.hudiexporter.storage.Stores;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/**
 * The streams, folders, environment variables and clock of the process. Tests supply their own.
 *
 * @param errIsTerminal whether standard error goes to a terminal
 */
record ProcessEnvironment(
        PrintWriter out,
        PrintWriter err,
        PathParser paths,
        Map<String, String> environment,
        Clock clock,
        boolean errIsTerminal) {
    static ProcessEnvironment system() {
        String home = requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
        return new ProcessEnvironment(
                utf8(FileDescriptor.out),
                utf8(FileDescriptor.err),
                new PathParser(Path.of("").toAbsolutePath(), Path.of(home)),
                System.getenv(),
                Clock.systemUTC(),
                detectTerminal());
    }

    Stores stores() {
        return new AllStores(environment);
    }

    /** Prints one line on standard error, with secrets masked. */
    void printError(String message) {
        err.println(Main.NAME + ": " + Secrets.safeLine(message));
    }

    private static PrintWriter utf8(FileDescriptor stream) {
        return new PrintWriter(new BufferedWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8)), true);
    }

    /** {@code System.console()} looks at input and output, so it misses the terminal when the report is piped. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean detectTerminal() {
        try {
            String target = Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString();
            return target.startsWith("/dev/pts/") || target.startsWith("/dev/tty");
        } catch (IOException noProcFileSystem) {
            return System.console() != null;
        }
    }
}
