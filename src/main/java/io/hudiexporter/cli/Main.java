package io.hudiexporter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.hudiexporter.model.Faults;
import io.hudiexporter.settings.parse.SettingsException;
import io.hudiexporter.settings.parse.TypoSuggestions;
import java.io.PrintStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. */
@Command(
        name = Main.NAME,
        description = "Reads the timelines of Apache Hudi tables, and tells Prometheus which tables are stuck.",
        mixinStandardHelpOptions = true,
        versionProvider = VersionOption.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        usageHelpAutoWidth = true)
public final class Main {
    static final String NAME = "hudi-timeline-exporter";

    /** The exit code that Java itself uses, with {@code -XX:+ExitOnOutOfMemoryError}. */
    static final int OUT_OF_MEMORY = 3;

    private static final Set<String> TOP_LEVEL_FLAGS = Set.of("-h", "--help", "-V", "--version");
    private static final Pattern FLAG_OR_PATH = Pattern.compile("[-.~].*|.*[/:=].*", Pattern.DOTALL);

    private Main() {}

    public static void main(String[] args) {
        ProcessEnvironment process = ProcessEnvironment.system();
        // Made now, since nothing can be allocated when it is needed.
        byte[] advice = (NAME + ": " + Faults.describe(new OutOfMemoryError()) + "\n").getBytes(UTF_8);
        PrintStream err = System.err;
        Runtime runtime = Runtime.getRuntime();
        Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> {
            if (!(fault instanceof OutOfMemoryError)) {
                process.printError("in thread " + thread.getName() + ": " + Faults.describe(fault));
                return;
            }
            // A process that has lost a thread can look healthy while it does nothing, so it ends instead.
            try {
                err.write(advice, 0, advice.length);
            } finally {
                runtime.halt(OUT_OF_MEMORY);
            }
        });
        System.exit(run(List.of(args), process));
    }

    static int run(List<String> args, ProcessEnvironment process) {
        int failureCode =
                args.contains(CheckCommand.NAME) && !args.get(0).equals("serve") ? CheckStatus.UNKNOWN.exitCode() : 1;
        try {
            return execute(args, process, failureCode);
        } catch (SettingsException e) {
            process.printError(String.valueOf(e.getMessage()));
            return failureCode;
        } catch (RuntimeException | Error e) {
            // Left to the JVM, a crash of check would exit with 1 and pass for a warning.
            process.printError(Faults.describe(e) + "; --log.level debug shows where");
            LoggerFactory.getLogger(Main.class).debug("failed", e);
            return failureCode;
        } finally {
            process.out().flush();
        }
    }

    private static int execute(List<String> args, ProcessEnvironment process, int failureCode) {
        CommandLine commands = new CommandLine(new Main())
                .addSubcommand(new ServeCommand(process))
                .addSubcommand(new CheckCommand(process))
                .addSubcommand(new DemoCommand(process))
                .addSubcommand(new TestWebhookCommand(process))
                .addSubcommand(new CommandLine.HelpCommand())
                .setExpandAtFiles(false)
                .setOut(process.out())
                .setErr(process.err());
        if (args.isEmpty()) {
            commands.usage(process.err());
            return failureCode;
        }
        try {
            return new CommandLine.RunLast()
                    .execute(commands.parseArgs(
                            withCommand(args, commands.getSubcommands().keySet())));
        } catch (ParameterException e) {
            throw new SettingsException(e.getMessage() + "; " + advice(e));
        } catch (CommandLine.ExecutionException e) {
            throw e.getCause() instanceof SettingsException settings
                    ? settings
                    : new IllegalStateException(requireNonNullElse(e.getCause(), e));
        }
    }

    /** {@code serve} may be left out before a flag or a path. Any other word is a command, perhaps mistyped. */
    private static String[] withCommand(List<String> args, Set<String> commands) {
        String first = args.get(0);
        if (commands.contains(first) || TOP_LEVEL_FLAGS.contains(first)) {
            return args.toArray(String[]::new);
        }
        if (!FLAG_OR_PATH.matcher(first).matches()) {
            throw new SettingsException("unknown command \"" + first + "\"; " + TypoSuggestions.suggest(first, commands)
                    + " (for a folder, write ./" + first + ")");
        }
        args.stream().filter(commands::contains).findFirst().ifPresent(command -> {
            throw new SettingsException("the command must come first; put " + command
                    + " before the flags (for a folder, write ./" + command + ")");
        });
        return Stream.concat(Stream.of("serve"), args.stream()).toArray(String[]::new);
    }

    private static String advice(ParameterException e) {
        Optional<String> guess = e instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()
                ? TypoSuggestions.closest(
                        unmatched.getUnmatched().get(0).replaceFirst("=.*", ""),
                        e.getCommandLine().getCommandSpec().optionsMap().keySet())
                : Optional.empty();
        return guess.map(flag -> "did you mean " + flag + "?")
                .orElseGet(() -> "see " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    }
}
