package io.hudiexporter.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.stream.IntStream;

/** Free ports that differ only in their last digit, so that one URL with {@code {shard}} names them all. */
public record ShardPorts(int tens) {

    /** They are below the ports that the system hands out, so that no outgoing connection takes one. */
    public static ShardPorts free(int count) {
        int first = (int) (ProcessHandle.current().pid() % 1_000);
        return IntStream.range(first, first + 1_000)
                .mapToObj(each -> new ShardPorts(2_000 + each % 1_000))
                .filter(ports -> IntStream.range(0, count).map(ports::of).allMatch(ShardPorts::isFree))
                .findFirst()
                .orElseThrow();
    }

    public int of(int shard) {
        return 10 * tens + shard;
    }

    public String address(int shard) {
        return "127.0.0.1:" + of(shard);
    }

    public String anyAddress() {
        return "127.0.0.1:" + tens + "{shard}";
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }
}
