package dev.solvi.spring.internal.clients;

import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.factory.BeanFactory;

/** Finds the project's mapper, of either Jackson 2 or 3, for a converter or codec of Spring. */
final class ProjectMappers {
  private ProjectMappers() {}

  /** Returns null if the project has no mapper that the type takes. */
  static @Nullable Object madeWithOne(Class<?> type, BeanFactory beans) {
    for (Constructor<?> constructor : type.getConstructors()) {
      Class<?>[] parameters = constructor.getParameterTypes();
      boolean takesOne =
          parameters.length == (constructor.isVarArgs() ? 2 : 1)
              && parameters[0].getSimpleName().matches("(Object|Json)Mapper");
      Object mapper = takesOne ? beans.getBeanProvider(parameters[0]).getIfUnique() : null;
      if (mapper != null) {
        return parameters.length == 1
            ? BeanUtils.instantiateClass(constructor, mapper)
            : BeanUtils.instantiateClass(
                constructor,
                mapper,
                java.lang.reflect.Array.newInstance(parameters[1].getComponentType(), 0));
      }
    }
    return null;
  }
}
