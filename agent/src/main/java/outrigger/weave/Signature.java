package outrigger.weave;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** The local variables that a method starts with, and what it returns. */
final class Signature {
  final boolean hasThis;

  /** {@code this}, if there is one, and then the arguments. */
  final List<Type> locals = new ArrayList<>();

  final Type returned;

  Signature(String owner, int access, String descriptor) {
    hasThis = (access & Opcodes.ACC_STATIC) == 0;
    if (hasThis) {
      locals.add(Type.getObjectType(owner));
    }
    Collections.addAll(locals, Type.getArgumentTypes(descriptor));
    returned = Type.getReturnType(descriptor);
  }

  /** The slot of one of the locals; for their number, the slots that they take together. */
  int slotOf(int index) {
    int slot = 0;
    for (Type type : locals.subList(0, index)) {
      slot += type.getSize();
    }
    return slot;
  }

  /** The locals as a stack map frame lists them. */
  List<Object> asFrame() {
    List<Object> frame = new ArrayList<>();
    for (Type type : locals) {
      frame.add(inFrame(type));
    }
    return frame;
  }

  private static Object inFrame(Type type) {
    switch (type.getSort()) {
      case Type.OBJECT:
      case Type.ARRAY:
        return type.getInternalName();
      case Type.LONG:
        return Opcodes.LONG;
      case Type.DOUBLE:
        return Opcodes.DOUBLE;
      case Type.FLOAT:
        return Opcodes.FLOAT;
      default:
        return Opcodes.INTEGER;
    }
  }
}
