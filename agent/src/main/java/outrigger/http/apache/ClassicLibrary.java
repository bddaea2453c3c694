package outrigger.http.apache;

import outrigger.hook.Adapter;
import outrigger.hook.Library;
import outrigger.hook.PerCopy;
import outrigger.hook.Services;

/** One generation of Apache's blocking client. */
abstract class ClassicLibrary extends Library {
  private final String factory;

  ClassicLibrary(String name, String factory) {
    super(name);
    this.factory = factory;
  }

  @Override
  public final Adapter newAdapter(Services services) {
    return new ClassicAdapter(
        PerCopy.linking(factory, ExchangeFactory.class, this, services.weaving), services);
  }
}
