package dev.skep.junit;

import dev.skep.Sandbox;
import dev.skep.Session;
import dev.skep.Warehouse;
import dev.skep.setting.SkepSettings;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/// What [WithSkep] registers.
public final class SkepExtension implements BeforeEachCallback, AfterEachCallback, ParameterResolver {
    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(SkepExtension.class);
    private static final Map<Class<?>, Function<TestWarehouse, Object>> PARAMETERS = Map.of(
            TestWarehouse.class,
            warehouse -> warehouse,
            Session.class,
            TestWarehouse::session,
            Warehouse.class,
            warehouse -> warehouse.sandbox().warehouse(),
            Connection.class,
            TestWarehouse::connection);

    @Override
    public void beforeEach(ExtensionContext context) {
        List<WithSkep> annotations = outermostFirst(context);
        var settings = new HashMap<String, String>();
        var variables = new HashMap<String, String>();
        for (WithSkep annotation : annotations) {
            assign(annotation.settings(), settings);
            assign(annotation.variables(), variables);
            if (!annotation.clock().isEmpty()) {
                settings.put(SkepSettings.CLOCK.key(), annotation.clock());
            }
        }
        var warehouse = new TestWarehouse(Sandbox.open(settings));
        context.getStore(NAMESPACE).put(TestWarehouse.class, warehouse);
        variables.forEach(warehouse.session()::define);
        for (WithSkep annotation : annotations) {
            List.of(annotation.scripts()).forEach(script -> warehouse.runFile(Path.of(script)));
        }
    }

    private static List<WithSkep> outermostFirst(ExtensionContext innermost) {
        var annotations = new ArrayDeque<WithSkep>();
        for (ExtensionContext context = innermost;
                context != null;
                context = context.getParent().orElse(null)) {
            // Each run of a parameterized test has a context of its own, within its method's.
            if (!context.getElement().equals(context.getParent().flatMap(ExtensionContext::getElement))) {
                AnnotationSupport.findAnnotation(context.getElement(), WithSkep.class)
                        .ifPresent(annotations::addFirst);
            }
        }
        return List.copyOf(annotations);
    }

    private static void assign(String[] pairs, Map<String, String> target) {
        for (String pair : pairs) {
            int equals = pair.indexOf('=');
            if (equals < 1) {
                throw new ExtensionConfigurationException("@WithSkep needs KEY=VALUE, not '" + pair + "'.");
            }
            target.put(pair.substring(0, equals).strip(), pair.substring(equals + 1));
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return PARAMETERS.containsKey(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        if (context.getStore(NAMESPACE).get(TestWarehouse.class) instanceof TestWarehouse warehouse
                && PARAMETERS.get(parameter.getParameter().getType()) instanceof Function<TestWarehouse, Object> part) {
            return part.apply(warehouse);
        }
        throw new ParameterResolutionException("Each test has a warehouse of its own, so ask for it in a test or a"
                + " @BeforeEach method, not in a constructor or a @BeforeAll method.");
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (context.getStore(NAMESPACE).remove(TestWarehouse.class) instanceof TestWarehouse warehouse) {
            warehouse.sandbox().close();
        }
    }
}
