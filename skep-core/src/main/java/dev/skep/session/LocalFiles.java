package dev.skep.session;

/// How statements find the machine's own files. A test's sandbox hides them all, but for those that it is told of here.
public interface LocalFiles {
    /// Everything is in sight, and relative paths start at the process's working folder.
    LocalFiles OF_PROCESS = relative -> System.getProperty("user.dir") + "/" + relative;

    /// The absolute path that `relative` stands for.
    String absolute(String relative);

    /// Says that `path` is about to be read as a script, a jar or another file of ADD, rather than as data.
    default void useProgram(String path) {}
}
