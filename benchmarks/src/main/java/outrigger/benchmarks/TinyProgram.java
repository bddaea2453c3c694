package outrigger.benchmarks;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Makes one HTTP call and one query, then prints its peak resident memory in KB. Linux only. */
public final class TinyProgram {
  private TinyProgram() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    try (InputStream body = URI.create(arguments[0]).toURL().openStream()) {
      body.readAllBytes();
    }
    try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:benchmark");
        PreparedStatement query = connection.prepareStatement("select 1");
        ResultSet rows = query.executeQuery()) {
      rows.next();
    }
    for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
      if (line.startsWith("VmHWM:")) {
        System.out.println(line.substring("VmHWM:".length(), line.length() - "kB".length()).trim());
      }
    }
  }
}
