package outrigger;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import outrigger.hook.Library;
import outrigger.http.BlindSpots;
import outrigger.http.apache.Apache3Hooks;
import outrigger.http.apache.Apache4Hooks;
import outrigger.http.apache.Apache5Hooks;
import outrigger.http.apache.Async4Hooks;
import outrigger.http.apache.Async5Hooks;
import outrigger.http.jdk.JdkHooks;
import outrigger.http.okhttp.OkHttpHooks;
import outrigger.http.reactor.ReactorHooks;
import outrigger.http.urlconnection.UrlConnectionHooks;
import outrigger.jdbc.StreamHooks;
import outrigger.jdbc.generic.GenericHooks;
import outrigger.jdbc.h2.H2Hooks;
import outrigger.jdbc.mysql.ConnectorJHooks;
import outrigger.jdbc.mysql.MariaDbHooks;
import outrigger.jdbc.pool.PoolHooks;
import outrigger.jdbc.postgres.PostgresHooks;
import outrigger.jdbc.sqlite.SqliteHooks;
import outrigger.management.JmxHooks;
import outrigger.net.NetworkHooks;

/** The table of hooks. A new client or driver is one more line here. */
final class Libraries {
  private Libraries() {}

  static List<Library> all(JmxHooks jmx) {
    List<Library> libraries = new ArrayList<>(BlindSpots.all());
    Collections.addAll(
        libraries,
        new UrlConnectionHooks(),
        new JdkHooks(),
        new Apache3Hooks(),
        new Apache4Hooks(),
        new Apache5Hooks(),
        new Async4Hooks(),
        new Async5Hooks(),
        new OkHttpHooks(),
        new ReactorHooks(),
        new PostgresHooks(),
        ConnectorJHooks.current(),
        ConnectorJHooks.legacy(),
        new MariaDbHooks(),
        new H2Hooks(),
        new SqliteHooks(),
        new GenericHooks(),
        new StreamHooks(),
        PoolHooks.hikari(),
        PoolHooks.dbcp(),
        PoolHooks.tomcat(),
        PoolHooks.c3p0(),
        PoolHooks.druid(),
        new NetworkHooks(),
        jmx);
    return libraries;
  }
}
