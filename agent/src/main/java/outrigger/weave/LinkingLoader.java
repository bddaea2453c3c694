package outrigger.weave;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.Remapper;
import outrigger.hook.Copy;
import outrigger.support.OwnClasses;

/**
 * Loads the one package of an adapter that is compiled against a library, as a child of that
 * library's loader, and with the names that a relocated copy has.
 */
final class LinkingLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private static final ClassLoader AGENT = requireNonNull(LinkingLoader.class.getClassLoader());

  private final Copy copy;
  private final String linkedPackage;

  private LinkingLoader(Copy copy, String linkedPackage) {
    super(copy.loader);
    this.copy = copy;
    this.linkedPackage = linkedPackage;
  }

  static <T> T link(String className, Class<T> type, Copy copy) {
    String linkedPackage = className.substring(0, className.lastIndexOf('.') + 1);
    try {
      Class<?> linked = new LinkingLoader(copy, linkedPackage).loadClass(className);
      return linked.asSubclass(type).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot link " + className, e);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith(linkedPackage)) {
      return name.startsWith("outrigger.") ? AGENT.loadClass(name) : super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) {
        return loaded;
      }
      try {
        byte[] own = OwnClasses.bytesOf(name);
        byte[] bytes = copy.isRelocated() ? Relocation.apply(copy, own) : own;
        return defineClass(name, bytes, 0, bytes.length, LinkingLoader.class.getProtectionDomain());
      } catch (IOException e) {
        throw new ClassNotFoundException(name, e);
      }
    }
  }

  private static final class Relocation extends Remapper {
    private final Copy copy;

    private Relocation(Copy copy) {
      super(Opcodes.ASM9);
      this.copy = copy;
    }

    static byte[] apply(Copy copy, byte[] classFile) {
      ClassWriter writer = new ClassWriter(0);
      new ClassReader(classFile).accept(new ClassRemapper(writer, new Relocation(copy)), 0);
      return writer.toByteArray();
    }

    @Override
    public String map(String internalName) {
      return copy.nameOf(internalName);
    }
  }
}
