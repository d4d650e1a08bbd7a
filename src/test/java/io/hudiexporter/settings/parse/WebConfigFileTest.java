package io.hudiexporter.settings.parse;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebConfigFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            basic_auth_users: {ada: hunter2}                                         | basic_auth_users.ada: not a bcrypt hash
            basic_auth_user: {}                                                      | did you mean "basic_auth_users"?
            tls_server_config: {cert: a}                                             | key_file is required
            tls_server_config: {cert_file: none.pem, key: b}                         | none.pem does not exist; check cert_file
            tls_server_config: {cert: a, key: b, cipher_suites: [x]}                 | does not support cipher_suites
            tls_server_config: {cert: a, key: b, min_version: TLS10}                 | use one of TLS12, TLS13
            tls_server_config: {cert: a, key: b, client_ca: c}                       | give both or neither
            tls_server_config: {cert: a, key: b, client_auth_type: RequestClientCert} | is not supported
            """)
    void whatCannotBeHonouredIsRefused(String text, String message) throws IOException {
        Files.writeString(folder.resolve("web.yml"), text);

        assertThatThrownBy(() -> WebConfigFile.read("web.yml", new PathParser(folder, folder)))
                .isInstanceOf(SettingsException.class)
                .hasMessageStartingWith("web.yml, line 1")
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }
}
