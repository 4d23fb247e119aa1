package dev.solvi.parquet.internal;

import dev.solvi.engine.internal.source.RowException;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.brotli.dec.BrotliInputStream;

/** Unpacks pages without Hadoop, and without native code. */
final class JavaCodecs implements CompressionCodecFactory {
  private static final int MAX_PAGE_BYTES = 256 << 20;

  /** Fills the second array from the first, and returns how many bytes it has got. */
  private interface Unpacker {
    int unpack(byte[] packed, byte[] page) throws IOException;
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
    return new Pages(
        switch (codec) {
          case UNCOMPRESSED -> (packed, page) -> fill(page, new ByteArrayInputStream(packed));
          case GZIP ->
              (packed, page) -> fill(page, new GZIPInputStream(new ByteArrayInputStream(packed)));
          case BROTLI ->
              (packed, page) -> fill(page, new BrotliInputStream(new ByteArrayInputStream(packed)));
          case SNAPPY -> using(new SnappyDecompressor());
          case ZSTD -> using(new ZstdDecompressor());
          case LZ4_RAW -> using(new Lz4Decompressor());
          default ->
              throw new RowException(
                  "the file is packed with the outdated "
                      + codec
                      + "; export it with Snappy, Zstandard or gzip");
        });
  }

  private static Unpacker using(Decompressor codec) {
    return (packed, page) -> codec.decompress(packed, 0, packed.length, page, 0, page.length);
  }

  private static int fill(byte[] page, InputStream from) throws IOException {
    try (from) {
      return from.readNBytes(page, 0, page.length);
    }
  }

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName codec) {
    throw new UnsupportedOperationException("solvi writes no Parquet");
  }

  @Override
  public void release() {}

  private record Pages(Unpacker unpacker) implements BytesInputDecompressor {
    @Override
    public BytesInput decompress(BytesInput packed, int size) throws IOException {
      try (InputStream in = packed.toInputStream()) {
        return BytesInput.from(unpack(in.readAllBytes(), size));
      }
    }

    @Override
    public void decompress(ByteBuffer input, int packedSize, ByteBuffer output, int size)
        throws IOException {
      var packed = new byte[packedSize];
      input.get(packed);
      output.put(unpack(packed, size));
    }

    private byte[] unpack(byte[] packed, int size) throws IOException {
      if (size > MAX_PAGE_BYTES) {
        throw new RowException(
            "a page of the file unpacks to more than 256 MB, which is the limit; export smaller pages");
      }
      var page = new byte[size];
      if (size > 0 && unpacker.unpack(packed, page) != size) {
        throw new EOFException("a page is shorter than it says");
      }
      return page;
    }

    @Override
    public void release() {}
  }
}
