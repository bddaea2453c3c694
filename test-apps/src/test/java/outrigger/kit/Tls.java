package outrigger.kit;

import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Arrays;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/**
 * A self-signed certificate for 127.0.0.1, made for this run, and a context that has and trusts it.
 */
public final class Tls {
  private static final String PASSWORD = "changeit";

  private static KeyManagerFactory keys;
  private static TrustManagerFactory trust;

  public static final SSLContext CONTEXT = create();

  private Tls() {}

  public static KeyManagerFactory keys() {
    return keys;
  }

  public static X509TrustManager trustManager() {
    return (X509TrustManager) trust.getTrustManagers()[0];
  }

  private static SSLContext create() {
    try {
      Path file = Files.createTempDirectory("tls").resolve("keys.jks");
      Fork.command(
          Arrays.asList(
              Fork.tool("keytool"),
              "-genkeypair",
              "-keyalg",
              "EC",
              "-dname",
              "CN=127.0.0.1",
              "-ext",
              "san=ip:127.0.0.1",
              "-storetype",
              "JKS",
              "-keystore",
              file.toString(),
              "-storepass",
              PASSWORD,
              "-keypass",
              PASSWORD));
      KeyStore store = KeyStore.getInstance("JKS");
      store.load(new ByteArrayInputStream(Files.readAllBytes(file)), PASSWORD.toCharArray());
      Files.delete(file);
      Files.delete(file.getParent());
      keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, PASSWORD.toCharArray());
      trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
      return context;
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
