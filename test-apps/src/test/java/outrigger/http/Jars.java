package outrigger.http;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import outrigger.kit.Fork;

/** The jars from which a test puts an application together. */
final class Jars {
  private Jars() {}

  static List<File> onClassPath(String... starts) {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(File::new)
        .filter(jar -> Stream.of(starts).anyMatch(jar.getName()::startsWith))
        .collect(Collectors.toList());
  }

  /** Packs the classes that use the libraries, so that they can be loaded beside them. */
  static File ofClients(Path folder) throws IOException {
    String packagePath = "outrigger/http/clients/";
    File jar = folder.resolve("clients.jar").toFile();
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar.toPath()))) {
      for (File file : new File(Fork.classPath(), packagePath).listFiles()) {
        out.putNextEntry(new JarEntry(packagePath + file.getName()));
        Files.copy(file.toPath(), out);
      }
    }
    return jar;
  }
}
