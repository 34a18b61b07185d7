package io.staffa.convert.internal.importing.orc;

import java.io.EOFException;
import java.io.IOException;
import java.util.function.Consumer;
import org.apache.hadoop.hive.common.io.DiskRangeList;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.PositionProvider;

/** Fails at the end of a stream. The library's integer decoders would take the -1 for data, or spin on it. */
final class StrictStream extends InStream {
    private final InStream in;

    StrictStream(Object name, InStream in) {
        super(name, 0, 0);
        this.in = in;
    }

    @Override
    public int read() throws IOException {
        return requireMore(in.read());
    }

    @Override
    public int read(byte[] into, int from, int count) throws IOException {
        return count == 0 ? 0 : requireMore(in.read(into, from, count));
    }

    @Override
    public int available() throws IOException {
        return in.available();
    }

    @Override
    public void seek(PositionProvider index) throws IOException {
        in.seek(index);
    }

    @Override
    public void changeIv(Consumer<byte[]> modifier) {
        in.changeIv(modifier);
    }

    @Override
    public void close() {
        in.close();
    }

    @Override
    protected void setCurrent(DiskRangeList range, boolean isJump) {
        throw new UnsupportedOperationException("The wrapped stream holds the bytes");
    }

    private int requireMore(int result) throws EOFException {
        if (result < 0) {
            throw new EOFException(name + " ends in the middle of a value");
        }
        return result;
    }
}
