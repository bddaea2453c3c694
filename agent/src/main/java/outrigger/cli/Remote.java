package outrigger.cli;

import java.io.Closeable;
import java.io.IOException;
import outrigger.management.AgentMXBean;
import outrigger.management.DestinationMXBean;

/** A running agent, as its MXBean interfaces. */
interface Remote extends Closeable {
  AgentMXBean agent();

  DestinationMXBean destination(String name) throws IOException;

  /** Returns once an agent that has detached has left nothing behind, as far as that shows. */
  default void awaitGone() throws InterruptedException {}

  @Override
  default void close() throws IOException {}
}
