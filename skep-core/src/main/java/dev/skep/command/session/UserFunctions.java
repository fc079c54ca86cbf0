package dev.skep.command.session;

import dev.skep.catalog.Change;
import dev.skep.catalog.StoredFunction;
import dev.skep.command.CommandContext;
import dev.skep.command.Ddl;
import dev.skep.error.ErrorCode;
import dev.skep.error.SkepException;
import dev.skep.function.SqlFunction;
import dev.skep.session.SessionFunctions;
import dev.skep.syntax.SessionStatement.ResourceKind;
import dev.skep.syntax.Statement;
import java.util.ArrayList;
import java.util.Locale;

/// CREATE and DROP FUNCTION.
public final class UserFunctions {
    private UserFunctions() {}

    public static void create(Statement.CreateFunction create, CommandContext context) {
        SessionFunctions functions = context.session().functions();
        String name = create.name().toLowerCase(Locale.ROOT);
        int dot = name.indexOf('.');
        if (create.temporary() && dot >= 0) {
            throw Ddl.invalid("Temporary function cannot be created with a qualified name: " + name + ".");
        }
        var jars = new ArrayList<String>();
        for (Statement.CreateFunction.Resource resource : create.resources()) {
            String path = SessionCommands.resource(resource.path(), context);
            if (resource.kind() == ResourceKind.JAR) {
                jars.add(path);
            }
            context.session()
                    .resources()
                    .add(resource.kind(), context.session().localCopies().of(path));
        }
        SqlFunction function = functions.load(name, create.className(), jars);
        if (create.temporary()) {
            functions.addTemporary(name, function);
            return;
        }
        context.commit(edit -> {
            if (functions.findStored(name) != null) {
                throw new SkepException(ErrorCode.ALREADY_EXISTS, "Function " + name + " already exists.");
            }
            String database = dot < 0 ? context.session().currentDatabase() : name.substring(0, dot);
            edit.apply(new Change.PutFunction(new StoredFunction(
                    context.session().database(database).name(), name.substring(dot + 1), create.className(), jars)));
        });
    }

    public static void drop(Statement.DropFunction drop, CommandContext context) {
        SessionFunctions functions = context.session().functions();
        String name = drop.name().toLowerCase(Locale.ROOT);
        if (drop.temporary()) {
            if (!functions.dropTemporary(name)) {
                missing(drop, name, context);
            }
            return;
        }
        context.commit(edit -> {
            if (functions.findStored(name) instanceof StoredFunction stored) {
                edit.apply(new Change.DropFunction(stored.database(), stored.name()));
            } else {
                missing(drop, name, context);
            }
        });
    }

    private static void missing(Statement.DropFunction drop, String name, CommandContext context) {
        if (context.session().functions().isBuiltIn(name)) {
            throw Ddl.invalid("Cannot drop native function " + name + ".");
        }
        if (Ddl.mustExist(drop.ifExists(), context.settings())) {
            throw new SkepException(ErrorCode.FUNCTION_NOT_FOUND, "Invalid function " + name + ".");
        }
    }
}
