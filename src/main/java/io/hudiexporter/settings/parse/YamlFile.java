package io.hudiexporter.settings.parse;

import io.hudiexporter.model.Text;
import io.hudiexporter.model.TextDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.reader.ReaderException;

/** Reads a YAML file. No error quotes a line, since it could hold a secret. */
final class YamlFile {
    private static final int MAX_FILE_BYTES = 3 << 20;

    /** Text from a web page has no-break spaces here. YAML would then read a key and its value as one string. */
    private static final Pattern LINE_START = Pattern.compile("(?m)^[- \u00a0]*+(?:[\\w.]++:[ \u00a0]++)?");

    private YamlFile() {}

    static YamlValue read(Path file, String shownName, String flag) {
        // YAML refuses a tab at the end of a line, where nobody can see it.
        String text = readText(file, shownName, flag).replaceAll("(?m)(?<![ \\t])[ \\t]++$", "");
        text = LINE_START.matcher(text).replaceAll(start -> start.group().replace('\u00a0', ' '));
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        options.setMaxAliasesForCollections(10_000);
        try {
            List<YamlValue> documents = new ArrayList<>();
            for (Node document : new Yaml(options).composeAll(new StringReader(text))) {
                documents.add(
                        new YamlValue(shownName, "", document.getStartMark().getLine() + 1, document));
            }
            documents.removeIf(YamlValue::isAbsent);
            if (documents.size() > 1) {
                throw documents.get(1).error("a second document begins here; remove the --- before it");
            }
            return documents.isEmpty() ? new YamlValue(shownName, "", 1, null) : documents.get(0);
        } catch (MarkedYAMLException e) {
            throw syntaxError(shownName, e);
        } catch (ReaderException e) {
            throw new SettingsException(shownName + " holds the control character U+"
                    + HexFormat.of().withUpperCase().toHexDigits((char) e.getCodePoint())
                    + "; remove it, and save the file as UTF-8 text");
        } catch (YAMLException e) {
            throw new SettingsException(shownName + " is not valid YAML: " + e.getMessage());
        }
    }

    private static SettingsException syntaxError(String shownName, MarkedYAMLException e) {
        String problem = String.valueOf(e.getProblem());
        String context = String.valueOf(e.getContext());
        boolean unclosed = e.getContextMark() != null
                && (context.contains("quoted") || context.contains("flow") || context.contains("simple key"));
        Mark mark = unclosed ? e.getContextMark() : e.getProblemMark();
        String fix;
        if (problem.contains("(TAB)")) {
            problem = "a tab";
            fix = "indent with spaces";
        } else if (context.contains("alias") || problem.contains("alias")) {
            problem = "an unknown alias";
            fix = "put a value that starts with * in quotes";
        } else {
            fix = "check the indentation, quotes and brackets there";
        }
        return new SettingsException(shownName + (mark == null ? "" : ", line " + (mark.getLine() + 1))
                + ": not valid YAML (" + problem + "); " + fix);
    }

    /** Reads any text file that the settings name. Errors point to {@code flag}. */
    static String readText(Path file, String shownName, String flag) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
            if (bytes.length > MAX_FILE_BYTES) {
                throw new SettingsException(shownName + " is over " + Text.bytes(MAX_FILE_BYTES) + "; check " + flag);
            }
            return TextDecoder.decode(bytes, CodingErrorAction.REPORT);
        } catch (CharacterCodingException e) {
            throw new SettingsException(shownName + " is not UTF-8 text; save it as UTF-8");
        } catch (NoSuchFileException e) {
            throw new SettingsException(shownName + " does not exist; check " + flag);
        } catch (AccessDeniedException e) {
            throw new SettingsException("permission denied on " + shownName + "; let this user read it");
        } catch (IOException e) {
            throw new SettingsException(
                    Files.isDirectory(file)
                            ? shownName + " is a folder; give " + flag + " a file"
                            : "cannot read " + shownName + " (" + e.getMessage() + "); check " + flag);
        }
    }
}
