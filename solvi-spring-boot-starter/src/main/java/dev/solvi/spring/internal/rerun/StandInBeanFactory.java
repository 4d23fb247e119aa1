package dev.solvi.spring.internal.rerun;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.TypeConverter;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.beans.factory.NoSuchBeanDefinitionException;
import org.springframework.beans.factory.NoUniqueBeanDefinitionException;
import org.springframework.beans.factory.config.DependencyDescriptor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;

/** Spring's own factory, with {@link Substitutes} for what a build must not or cannot create. */
final class StandInBeanFactory extends DefaultListableBeanFactory {
  private transient @Nullable Substitutes substitutes;

  void use(Substitutes substitutes) {
    this.substitutes = substitutes;
  }

  @Override
  protected Object createBean(
      String name, RootBeanDefinition definition, @Nullable Object @Nullable [] arguments) {
    Object substitute = substitutes == null ? null : substitutes.insteadOf(name);
    return substitute != null ? substitute : super.createBean(name, definition, arguments);
  }

  /** Creates a bean for which others get a substitute. */
  Object createReal(String name) {
    return super.createBean(name, getMergedLocalBeanDefinition(name), null);
  }

  @Override
  public @Nullable Object doResolveDependency(
      DependencyDescriptor wanted,
      @Nullable String requester,
      @Nullable Set<String> used,
      @Nullable TypeConverter converter) {
    Class<?> type = wanted.getDependencyType();
    Substitutes known = substitutes;
    if (known == null
        || !known.serves(wanted.getMember().getDeclaringClass())
        || !isOneBean(wanted)) {
      return super.doResolveDependency(wanted, requester, used, converter);
    } else if (known.isCreatedOnFirstUse(type)) {
      return known.onFirstUse(
          type,
          () -> requireNonNull(super.doResolveDependency(wanted, requester, null, converter)));
    }
    try {
      return super.doResolveDependency(wanted, requester, used, converter);
    } catch (NoUniqueBeanDefinitionException e) {
      throw e;
    } catch (NoSuchBeanDefinitionException e) {
      return known.forMissing(type, e);
    } catch (BeanCreationException e) {
      return known.forFailed(type, e);
    }
  }

  private boolean isOneBean(DependencyDescriptor wanted) {
    Class<?> type = wanted.getDependencyType();
    return wanted.isRequired()
        && getAutowireCandidateResolver().getSuggestedValue(wanted) == null
        && !type.isArray()
        && !Collection.class.isAssignableFrom(type)
        && !Map.class.isAssignableFrom(type);
  }
}
