package dev.skep.server;

import dev.skep.catalog.Stores;
import java.util.Objects;
import picocli.CommandLine.Option;

/// Which warehouse a command works on.
final class WarehouseOptions {
    @Option(
            names = "--warehouse",
            paramLabel = "DIR",
            description = "Where the tables are: a folder or a URL. Default: $SKEP_WAREHOUSE, else ./warehouse.")
    String location = Objects.requireNonNullElse(System.getenv("SKEP_WAREHOUSE"), "warehouse");

    @Option(
            names = "--catalog",
            paramLabel = "URL",
            description = "embedded, jdbc:postgresql://... or thrift://... Default: $SKEP_CATALOG, else embedded.")
    String catalog = Objects.requireNonNullElse(System.getenv("SKEP_CATALOG"), Stores.EMBEDDED);
}
