package dev.skep.setting;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.lang.reflect.Field;
import java.util.List;
import org.junit.jupiter.api.Test;

class HiveDefaultsTest {
    @Test
    void showsTheDefaultThatEachHonouredSettingHas() throws IllegalAccessException {
        List<Field> fields = new ClassFileImporter()
                .importUrl(Setting.class.getProtectionDomain().getCodeSource().getLocation()).stream()
                        .flatMap(type -> type.getFields().stream())
                        .filter(field -> field.getRawType().isEquivalentTo(Setting.class)
                                && field.getModifiers().contains(JavaModifier.STATIC))
                        .map(JavaField::reflect)
                        .toList();
        assertTrue(fields.size() > 50);
        for (Field field : fields) {
            field.setAccessible(true);
            var setting = (Setting<?>) field.get(null);
            if (setting.key().startsWith("hive.") && !setting.defaultText().isEmpty()) {
                String shown = Defaults.ALL.get(setting.key());
                assertTrue(shown != null, setting.key());
                assertEquals(setting.parse(setting.defaultText()), setting.parse(shown), setting.key());
            }
        }
    }
}
