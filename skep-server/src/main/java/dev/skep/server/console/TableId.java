package dev.skep.server.console;

import java.util.Locale;

record TableId(String database, String name) {
    TableId {
        database = database.toLowerCase(Locale.ROOT);
        name = name.toLowerCase(Locale.ROOT);
    }

    /// For a statement, in which it stays a name whatever it holds.
    String quoted() {
        return quote(database) + "." + quote(name);
    }

    private static String quote(String part) {
        // Variables are replaced even within quotes, and no name has a dollar sign.
        return "`" + part.replace("`", "``").replace('$', '?') + "`";
    }

    @Override
    public String toString() {
        return database + "." + name;
    }
}
