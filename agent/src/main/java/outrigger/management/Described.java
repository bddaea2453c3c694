package outrigger.management;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** What a console shows beside an MBean, an attribute's getter, an operation or a parameter. */
@Retention(RetentionPolicy.RUNTIME)
@interface Described {
  String value() default "";

  /** The path of the key behind a writable attribute. The key's own description comes first. */
  String key() default "";

  /** Whether an operation changes nothing. */
  boolean reads() default false;
}
