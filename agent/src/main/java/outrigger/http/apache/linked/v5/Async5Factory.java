package outrigger.http.apache.linked.v5;

import org.jspecify.annotations.Nullable;
import outrigger.hook.Instead;
import outrigger.hook.Interception;
import outrigger.hook.Services;
import outrigger.http.apache.ExchangeFactory;

/** Begins the asynchronous calls of this copy of Apache HttpClient 5. */
public final class Async5Factory implements ExchangeFactory {
  @Override
  public @Nullable Interception begin(
      Object client, @Nullable Object[] arguments, Services services) {
    return new Instead(new Async5Call(client, arguments, services)::start);
  }
}
