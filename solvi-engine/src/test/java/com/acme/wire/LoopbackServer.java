package com.acme.wire;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/** A server without a thread: the system queues what arrives, and it counts that when asked. */
public final class LoopbackServer implements Closeable {
  private final ServerSocketChannel server = ServerSocketChannel.open();
  private final List<SocketChannel> clients = new ArrayList<>();

  public LoopbackServer() throws IOException {
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1000);
    server.configureBlocking(false);
  }

  public InetSocketAddress address() throws IOException {
    return (InetSocketAddress) server.getLocalAddress();
  }

  /** Returns how many connections and bytes have arrived since it was last asked. */
  public int arrivals() throws IOException {
    int count = 0;
    for (SocketChannel client = server.accept(); client != null; client = server.accept()) {
      client.configureBlocking(false);
      clients.add(client);
      count++;
    }
    for (SocketChannel client : clients) {
      count += Math.max(0, client.read(ByteBuffer.allocate(1000)));
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    for (SocketChannel client : clients) {
      client.close();
    }
    server.close();
  }
}
