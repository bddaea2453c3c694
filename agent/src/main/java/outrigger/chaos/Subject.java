package outrigger.chaos;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The program that a sweep tries its faults on. */
interface Subject extends Closeable {
  /** Throws unless the program works with no fault. */
  Outcome healthy() throws IOException, InterruptedException;

  Outcome under(Trial trial, Outcome healthy) throws IOException, InterruptedException;

  /** Ends the trial. Gives what is still wrong with the program, or null. */
  @Nullable String recover(Trial trial, Outcome healthy) throws IOException, InterruptedException;
}
