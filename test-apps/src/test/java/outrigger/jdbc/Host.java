package outrigger.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.derby.drda.NetworkServerControl;
import org.h2.tools.Server;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import outrigger.kit.Expect;
import outrigger.kit.Link;
import outrigger.kit.Listener;
import servers.LocalMysql;
import servers.LocalPostgres;
import servers.LocalServer;

/**
 * The database servers, each started once for all tests: by Docker if it runs, else on this
 * machine.
 */
enum Host {
  POSTGRES {
    @Override
    InetSocketAddress start() throws Exception {
      return hasDocker()
          ? inDocker(
              container("postgres:15-alpine", 5432, "POSTGRES_USER", "POSTGRES_DB")
                  .withEnv("POSTGRES_HOST_AUTH_METHOD", "trust")
                  .withCommand("postgres " + LocalPostgres.OPTIONS)
                  .waitingFor(Wait.forLogMessage(".*ready to accept connections.*\\s", 2)))
          : locally(new LocalPostgres());
    }
  },
  MARIADB {
    @Override
    InetSocketAddress start() throws Exception {
      return hasDocker() ? mysqlInDocker("mariadb:10.11") : locally(LocalMysql.mariaDb());
    }
  },
  MYSQL {
    @Override
    InetSocketAddress start() throws Exception {
      return hasDocker() ? mysqlInDocker("mysql:8.4") : locally(LocalMysql.mysql());
    }
  },
  H2 {
    @Override
    InetSocketAddress start() throws Exception {
      return onLoopback(
          Server.createTcpServer("-tcpPort", "0", "-tcpDaemon", "-ifNotExists").start().getPort());
    }
  },
  HSQLDB {
    @Override
    InetSocketAddress start() throws Exception {
      org.hsqldb.server.Server server = new org.hsqldb.server.Server();
      server.setLogWriter(null);
      server.setDaemon(true);
      server.setAddress("127.0.0.1");
      server.setPort(Listener.freePort());
      server.setDatabaseName(0, "bank");
      server.setDatabasePath(
          0, "mem:bank;hsqldb.tx=mvcc;user=app;password=" + LocalServer.PASSWORD);
      server.start();
      return onLoopback(server.getPort());
    }
  },
  DERBY {
    @Override
    InetSocketAddress start() throws Exception {
      System.setProperty("derby.stream.error.field", "java.lang.System.err");
      int port = Listener.freePort();
      NetworkServerControl server =
          new NetworkServerControl(InetAddress.getLoopbackAddress(), port);
      server.start(null);
      Expect.eventually("Derby answers", () -> catchThrowable(server::ping) == null);
      return onLoopback(port);
    }
  };

  private InetSocketAddress address;

  abstract InetSocketAddress start() throws Exception;

  synchronized InetSocketAddress address() throws Exception {
    if (address == null) {
      address = start();
    }
    return address;
  }

  Link link() throws Exception {
    return new Link(address().getHostString(), address().getPort());
  }

  static boolean hasDocker() {
    return DockerClientFactory.instance().isDockerAvailable();
  }

  InetSocketAddress locally(LocalServer server) throws Exception {
    String reason = this + " is needed: neither Docker runs here nor is it installed";
    assertThat(server.isInstalled() || !"true".equals(System.getenv("CI"))).as(reason).isTrue();
    assumeTrue(server.isInstalled(), reason);
    return onLoopback(server.start());
  }

  static InetSocketAddress mysqlInDocker(String image) throws Exception {
    GenericContainer<?> container =
        container(image, 3306, "MYSQL_USER", "MYSQL_DATABASE")
            .withEnv("MYSQL_PASSWORD", LocalServer.PASSWORD)
            .withEnv("MYSQL_ALLOW_EMPTY_PASSWORD", "yes")
            .withCommand("--max-allowed-packet=64M")
            .waitingFor(Wait.forLogMessage(".*port: 3306 .*\\s", 1));
    InetSocketAddress started = inDocker(container);
    container.execInContainer("mysql", "-e", "grant all on *.* to app with grant option");
    return started;
  }

  static GenericContainer<?> container(String image, int port, String userKey, String databaseKey) {
    return new GenericContainer<>(image)
        .withExposedPorts(port)
        .withEnv(userKey, "app")
        .withEnv(databaseKey, "bank");
  }

  static InetSocketAddress inDocker(GenericContainer<?> container) {
    container.start();
    return InetSocketAddress.createUnresolved(container.getHost(), container.getFirstMappedPort());
  }

  static InetSocketAddress onLoopback(int port) {
    return InetSocketAddress.createUnresolved("127.0.0.1", port);
  }
}
