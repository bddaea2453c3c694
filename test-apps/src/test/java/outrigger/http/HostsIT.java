package outrigger.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.felix.framework.Felix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.osgi.framework.Bundle;
import outrigger.kit.Fork;
import outrigger.kit.Reply;
import outrigger.kit.Server;
import outrigger.kit.Versions;

/** The places where applications keep their clients. */
class HostsIT {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  @TempDir Path folder;

  @Test
  void aWebApplicationThatIsRedeployedLeavesNoLoaderBehind() throws Exception {
    Fork run =
        Fork.java(
            Fork.AGENT,
            "-cp",
            CLASS_PATH,
            Redeployer.class.getName(),
            folder.toString(),
            Versions.jars("okhttp-3.14")[0].getParent());
    assertThat(run.out)
        .as("%s", run)
        .hasSize(3 * Redeployer.KINDS.size() + 1)
        .endsWith("3 of 3 collected");
    assertThat(run.out.subList(0, run.out.size() - 1)).containsOnly(Tour.EXPECTED);
  }

  @Test
  void inOsgiBundles() throws Exception {
    Map<String, String> settings = new HashMap<>();
    settings.put("org.osgi.framework.storage", folder.resolve("cache").toString());
    settings.put("felix.service.urlhandlers", "false");
    settings.put(
        "org.osgi.framework.system.packages.extra",
        "outrigger.http,outrigger.kit,org.apache.commons.logging");
    Felix felix = new Felix(settings);
    felix.start();
    try {
      for (String library : Arrays.asList("httpclient-4.4", "okhttp-3.14")) {
        for (File jar : Versions.jars(library)) {
          felix.getBundleContext().installBundle(bundleOf(jar));
        }
      }
      Bundle application = felix.getBundleContext().installBundle(bundleOf(Jars.ofClients(folder)));
      for (Clients kind : Arrays.asList(Clients.APACHE_4_4, Clients.OKHTTP_3_14_ENQUEUE)) {
        try (Client client = kind.createWith(application::loadClass);
            Server server = new Server(false, Reply.ok())) {
          assertThat(client.getClass().getClassLoader().getClass().getName()).contains("felix");
          assertThat(Tour.take(client, server)).isEqualTo(Tour.EXPECTED);
        }
      }
    } finally {
      felix.stop();
      felix.waitForStop(10_000);
    }
  }

  @Test
  void onTheModulePath() throws Exception {
    assumeTrue(Versions.java() >= 11);
    String modules =
        Jars.onClassPath(
                "okhttp-jvm-",
                "okio-jvm-",
                "kotlin-stdlib-",
                "httpclient5-",
                "httpcore5-",
                "slf4j-api-")
            .stream()
            .map(File::getPath)
            .collect(Collectors.joining(File.pathSeparator));
    Fork run =
        Fork.java(
            Fork.AGENT,
            "--module-path",
            modules,
            "--add-modules",
            "ALL-MODULE-PATH",
            "-cp",
            CLASS_PATH,
            Tour.class.getName(),
            "OKHTTP_5",
            "OKHTTP_5_ENQUEUE",
            "APACHE_5",
            "ASYNC_5",
            "JDK");
    assertThat(run.out).as("%s", run).hasSize(5).containsOnly(Tour.EXPECTED);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void besideOpenTelemetry(boolean outriggerFirst) throws Exception {
    List<String> command = new ArrayList<>();
    command.add("-javaagent:" + Versions.jars("opentelemetry")[0]);
    command.add(outriggerFirst ? 0 : 1, Fork.AGENT);
    Stream.of("traces", "metrics", "logs")
        .forEach(signal -> command.add("-Dotel." + signal + ".exporter=none"));
    Stream.of("aws", "gcp", "azure", "cloudfoundry")
        .forEach(cloud -> command.add("-Dotel.resource.providers." + cloud + ".enabled=false"));
    Collections.addAll(command, "-XX:TieredStopAtLevel=1", "-cp", CLASS_PATH, Tour.class.getName());
    List<String> kinds =
        new ArrayList<>(
            Arrays.asList(
                "URL_CONNECTION",
                "APACHE_3",
                "APACHE_4_5",
                "APACHE_4_5_DEFAULT",
                "APACHE_5",
                "ASYNC_4_1",
                "ASYNC_5",
                "OKHTTP_2",
                "OKHTTP_5",
                "OKHTTP_5_ENQUEUE",
                "REACTOR"));
    if (Versions.java() >= 11) {
      Collections.addAll(kinds, "JDK", "JDK_ASYNC");
    }
    command.addAll(kinds);
    Fork run = Fork.java(command.toArray(new String[0]));
    assertThat(run.out).as("%s", run).hasSameSizeAs(kinds).containsOnly(Tour.EXPECTED + ", traced");
  }

  /** Exports every package of the jar, and finds all else by imports. */
  private String bundleOf(File jar) throws IOException {
    Path bundle = folder.resolve("bundle-" + jar.getName());
    try (ZipFile original = new ZipFile(jar)) {
      List<ZipEntry> classes =
          original.stream()
              .filter(entry -> entry.getName().endsWith(".class"))
              .collect(Collectors.toList());
      Manifest manifest = new Manifest();
      Attributes headers = manifest.getMainAttributes();
      headers.putValue("Manifest-Version", "1.0");
      headers.putValue("Bundle-ManifestVersion", "2");
      headers.putValue("Bundle-SymbolicName", jar.getName());
      headers.putValue("DynamicImport-Package", "*");
      headers.putValue(
          "Export-Package",
          classes.stream()
              .map(entry -> entry.getName().replaceAll("/[^/]*$", "").replace('/', '.'))
              .distinct()
              .collect(Collectors.joining(",")));
      try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(bundle), manifest)) {
        for (ZipEntry entry : classes) {
          out.putNextEntry(new JarEntry(entry.getName()));
          out.write(Response.rest(original.getInputStream(entry)).getBytes(ISO_8859_1));
        }
      }
    }
    return bundle.toUri().toString();
  }
}
