package dev.skep.function;

import java.util.List;

/// Where a user's function came from, so that another process can load it too. All paths are local.
///
/// @param className empty for a built-in function that looks classes up by name, and so must see `jars`
/// @param jars the user's own
/// @param libraries those that the user's classes stand on, such as Hive's; none if they are on the class path
public record FunctionSource(String name, String className, List<String> jars, List<String> libraries) {}
