package dev.skep.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/// Gives each test an empty warehouse in a [dev.skep.Sandbox]. The test, and its `@BeforeEach` and `@AfterEach`
/// methods, ask for it by a parameter: a [TestWarehouse], a [dev.skep.Session], a [dev.skep.Warehouse] or a
/// [java.sql.Connection]. They share one session, which is closed after the test.
///
/// A method's annotation adds to its class's, and a nested class's to the outer one's.
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(SkepExtension.class)
public @interface WithSkep {
    /// Files of HiveQL to run first.
    String[] scripts() default {};

    /// As `KEY=VALUE`.
    String[] settings() default {};

    /// As `NAME=VALUE`, for `${NAME}` and `${hivevar:NAME}`.
    String[] variables() default {};

    /// What statements take for the present, such as `2025-06-01 08:30:00`.
    String clock() default "";
}
