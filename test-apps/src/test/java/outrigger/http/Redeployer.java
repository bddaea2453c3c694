package outrigger.http;

import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import javax.servlet.http.HttpServlet;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.catalina.Context;
import org.apache.catalina.startup.Tomcat;
import outrigger.kit.Expect;
import outrigger.kit.Reply;
import outrigger.kit.Server;

/**
 * Deploys a web application with its own clients three times, in a JVM where its requests are the
 * first to need the agent's threads.
 */
public final class Redeployer extends HttpServlet {
  static final List<Clients> KINDS =
      Arrays.asList(
          Clients.APACHE_3,
          Clients.APACHE_4_5,
          Clients.APACHE_5,
          Clients.ASYNC_4_1,
          Clients.ASYNC_5,
          Clients.OKHTTP_3_14_ENQUEUE);

  public static void main(String[] arguments) throws Exception {
    Path base = Paths.get(arguments[0]);
    Path libraries = Files.createDirectories(base.resolve("shop/WEB-INF/lib"));
    Jars.ofClients(libraries);
    List<File> jars =
        Jars.onClassPath("commons-httpclient-", "httpclient", "httpcore", "httpasyncclient-");
    jars.addAll(Arrays.asList(new File(arguments[1]).listFiles()));
    for (File jar : jars) {
      Files.copy(jar.toPath(), libraries.resolve(jar.getName()));
    }
    Tomcat tomcat = new Tomcat();
    tomcat.setBaseDir(base.toString());
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    tomcat.start();
    List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
    while (loaders.size() < 3) {
      loaders.add(deployCallAndUndeploy(tomcat, base.resolve("shop")));
    }
    catchThrowable(
        () ->
            Expect.eventually(
                "the loaders are collected",
                () -> {
                  System.gc();
                  return loaders.stream().allMatch(loader -> loader.get() == null);
                }));
    System.out.println(
        loaders.stream().filter(loader -> loader.get() == null).count() + " of 3 collected");
    System.exit(0);
  }

  @Override
  protected void doGet(HttpServletRequest request, HttpServletResponse response) {
    ClassLoader application = request.getServletContext().getClassLoader();
    try {
      for (Clients kind : KINDS) {
        try (Client client = kind.createWith(application::loadClass);
            Server server = new Server(false, Reply.ok())) {
          System.out.println(Tour.take(client, server));
        }
      }
      // An application that is undeployed must stop its libraries' threads itself.
      application
          .loadClass("org.apache.commons.httpclient.MultiThreadedHttpConnectionManager")
          .getMethod("shutdownAll")
          .invoke(null);
      Field cleaners =
          application
              .loadClass("okhttp3.internal.connection.RealConnectionPool")
              .getDeclaredField("executor");
      cleaners.setAccessible(true);
      ((ExecutorService) cleaners.get(null)).shutdownNow();
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  private static WeakReference<ClassLoader> deployCallAndUndeploy(Tomcat tomcat, Path application)
      throws IOException {
    Context context = tomcat.addContext("", application.toString());
    Tomcat.addServlet(context, "tour", new Redeployer());
    context.addServletMappingDecoded("/", "tour");
    WeakReference<ClassLoader> loader = new WeakReference<>(context.getLoader().getClassLoader());
    Response.rest(new URL("http://127.0.0.1:" + tomcat.getConnector().getLocalPort()).openStream());
    tomcat.getHost().removeChild(context);
    return loader;
  }
}
