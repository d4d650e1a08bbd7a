package io.hudiexporter.hudi.archive;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.hudiexporter.hudi.content.parser.BadContentException;
import io.hudiexporter.model.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Decompresses pages in plain Java. Parquet's codecs unpack native libraries, and allocate whatever size a page states. */
final class PageCodecs implements CompressionCodecFactory {
    private static final int MAX_PAGE_BYTES = 32 << 20;

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return new BytesInputDecompressor() {
            @Override
            public BytesInput decompress(BytesInput page, int size) throws IOException {
                if (size > MAX_PAGE_BYTES) {
                    throw BadContentException.overLimit("cannot be unpacked (a page is too large; the limit is "
                            + Text.bytes(MAX_PAGE_BYTES) + ")");
                }
                return codec == CompressionCodecName.UNCOMPRESSED ? page : BytesInput.from(unpack(codec, page, size));
            }

            @Override
            public void decompress(ByteBuffer input, int compressedSize, ByteBuffer output, int size) {
                throw new UnsupportedOperationException("pages are read onto the heap");
            }

            @Override
            public void release() {}
        };
    }

    private static byte[] unpack(CompressionCodecName codec, BytesInput stored, int size) throws IOException {
        byte[] page = new byte[size];
        if (codec == CompressionCodecName.GZIP) {
            try (InputStream in = new GZIPInputStream(stored.toInputStream(), 8 * 1024)) {
                IOUtils.readFully(in, page);
                return page;
            }
        }
        Decompressor decompressor = switch (codec) {
            case SNAPPY -> new SnappyDecompressor();
            case ZSTD -> new ZstdDecompressor();
            case LZ4_RAW -> new Lz4Decompressor();
            default -> throw new BadContentException("is compressed with " + codec + ", which is not supported");
        };
        byte[] packed = IOUtils.readFully(stored.toInputStream(), (int) stored.size());
        decompressor.decompress(packed, 0, packed.length, page, 0, size);
        return page;
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        throw new UnsupportedOperationException("nothing is written");
    }

    @Override
    public void release() {}
}
