package outrigger.management;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.NotificationBroadcasterSupport;
import javax.management.StandardEmitterMBean;
import outrigger.config.schema.Key;
import outrigger.config.schema.Keys;

/** An MXBean that takes its descriptions and parameter names from its interface. */
final class DescribedBean extends StandardEmitterMBean {
  private static final ClassValue<Map<String, Method>> METHODS =
      new ClassValue<Map<String, Method>>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          Map<String, Method> byName = new HashMap<>();
          for (Method method : type.getMethods()) {
            byName.put(method.getName(), method);
          }
          return byName;
        }
      };

  <T> DescribedBean(T bean, Class<T> type, NotificationBroadcasterSupport emitter) {
    super(bean, type, true, emitter);
  }

  @Override
  protected String getDescription(MBeanInfo info) {
    return describe(getMBeanInterface());
  }

  @Override
  protected String getDescription(MBeanAttributeInfo attribute) {
    return describe(method("get" + attribute.getName()));
  }

  @Override
  protected String getDescription(MBeanOperationInfo operation) {
    return describe(method(operation.getName()));
  }

  @Override
  protected String getDescription(
      MBeanOperationInfo operation, MBeanParameterInfo parameter, int index) {
    return describe(method(operation.getName()).getParameters()[index]);
  }

  @Override
  protected String getParameterName(
      MBeanOperationInfo operation, MBeanParameterInfo parameter, int index) {
    return method(operation.getName()).getParameters()[index].getName();
  }

  @Override
  protected int getImpact(MBeanOperationInfo operation) {
    return requireNonNull(method(operation.getName()).getAnnotation(Described.class)).reads()
        ? MBeanOperationInfo.INFO
        : MBeanOperationInfo.ACTION;
  }

  private Method method(String name) {
    return requireNonNull(METHODS.get(getMBeanInterface()).get(name));
  }

  private static String describe(AnnotatedElement member) {
    Described described = requireNonNull(member.getAnnotation(Described.class));
    Key<?> key = Keys.find(described.key());
    return key == null
        ? described.value()
        : (key + ": " + key.description() + " " + described.value()).trim();
  }
}
