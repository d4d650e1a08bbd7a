package io.hudiexporter.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Decodes the files that people edit. They are UTF-8, unless a byte-order mark says UTF-16. */
public final class TextDecoder {
    private TextDecoder() {}

    public static String decode(byte[] bytes, CodingErrorAction onInvalidByte) throws IOException {
        try (BOMInputStream in = BOMInputStream.builder()
                .setByteArray(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            return (in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8)
                    .newDecoder()
                    .onMalformedInput(onInvalidByte)
                    .decode(ByteBuffer.wrap(in.readAllBytes()))
                    .toString();
        }
    }
}
