package outrigger.http;

import java.util.concurrent.Callable;
import outrigger.kit.Versions;

/** Every client that the contract applies to. A new one is one more constant. */
enum Clients {
  URL_CONNECTION(UrlConnectionClient::new),
  APACHE_4_3(() -> apache("httpclient-4.3")),
  APACHE_4_4(() -> apache("httpclient-4.4")),
  APACHE_4_5(Apache4Client::new);

  private final Callable<Client> factory;

  Clients(Callable<Client> factory) {
    this.factory = factory;
  }

  Client create() throws Exception {
    return factory.call();
  }

  private static Client apache(String version) throws ReflectiveOperationException {
    String name = Apache4Client.class.getName();
    return (Client)
        Versions.loader(version, "org.apache.http.", name)
            .loadClass(name)
            .getConstructor()
            .newInstance();
  }
}
