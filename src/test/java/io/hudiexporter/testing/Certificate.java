package io.hudiexporter.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A certificate and its key, as PEM files that OpenSSL made. */
public record Certificate(Path file, Path key) {

    /** It can sign others too. {@code names} are as in {@code IP:127.0.0.1,DNS:example.com}. */
    public static Certificate selfSigned(Path folder, String name, String names)
            throws IOException, InterruptedException {
        return create(folder, name, names, List.of());
    }

    public Certificate sign(String name, String names) throws IOException, InterruptedException {
        return create(
                file.getParent(),
                name,
                names,
                List.of("-CA", file.toString(), "-CAkey", key.toString(), "-addext", "basicConstraints=CA:FALSE"));
    }

    private static Certificate create(Path folder, String name, String names, List<String> more)
            throws IOException, InterruptedException {
        Certificate made = new Certificate(folder.resolve(name + ".crt"), folder.resolve(name + ".key"));
        List<String> command =
                new ArrayList<>(List.of(Programs.require("openssl", "install OpenSSL"), "req", "-x509", "-nodes"));
        command.addAll(List.of("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"));
        command.addAll(List.of("-subj", "/CN=" + name, "-addext", "subjectAltName=" + names));
        command.addAll(List.of("-keyout", made.key.toString(), "-out", made.file.toString()));
        command.addAll(more);
        Programs.Outcome outcome = Programs.run("", command.toArray(String[]::new));
        assertThat(outcome.exitCode()).as(outcome.output()).isZero();
        return made;
    }
}
