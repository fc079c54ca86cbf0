package dev.skep.catalog;

import dev.skep.storage.FileEntry;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/// What the processes that share a warehouse must agree on: commits, pins, scratch folders and verdicts. Thread-safe.
///
/// Each commit has a version, higher than all before it. It is recorded first, and finished once its moves are made.
public interface Journal {
    /// One idempotent step of a commit, on a file or a folder.
    ///
    /// @param from unused by `MAKE_FOLDER`
    record Move(Kind kind, String from, String to) {
        public enum Kind {
            /// From staging into a table.
            PUBLISH,
            /// Out of a table, to a hidden place that is deleted once no query needs it.
            RETIRE,
            /// From one visible place to another.
            RENAME,
            MAKE_FOLDER,

            /// Completes the upload whose ticket is `from`. This and those that follow are the steps, each
            /// on one file, that stand in for the moves above where nothing can be renamed.
            COMPLETE,
            /// Copies a retired file to its hidden place, for the queries that are reading it.
            KEEP,
            COPY,
            DELETE,
            /// Removes the mark of a folder.
            UNMARK,
            MARK;

            public boolean isCopyStep() {
                return compareTo(COMPLETE) >= 0;
            }
        }
    }

    record Entry(long version, List<Move> moves) {
        /// Whether it moves anything that a running query may have listed.
        public boolean displacesFiles() {
            return moves.stream().anyMatch(move -> move.kind() == Move.Kind.RETIRE || move.kind() == Move.Kind.RENAME);
        }
    }

    /// Runs `work` as the warehouse's only writer, in one transaction. Calls within it join that transaction.
    ///
    /// @param durable whether it must survive a power failure once this returns
    <T> T exclusively(boolean durable, Supplier<T> work);

    /// Records a commit, and gives its version to `tables`.
    long record(Collection<QualifiedName> tables, List<Move> moves);

    /// The commits whose moves may not all have been made, oldest first.
    List<Entry> unfinished();

    boolean isUnfinished(long version);

    /// Notes that a commit's moves are made. What is known of the files that it moved follows them.
    void finish(Entry entry);

    /// The version of the last commit to `table`, or 0. It is negative while that commit is unfinished.
    long version(QualifiedName table);

    /// The last version before any unfinished one.
    long settledVersion();

    /// The commits after `version` that still have moves on record, oldest first.
    List<Entry> after(long version);

    /// Keeps what commits after `version` retire, for as long as this process lives or until it pins again.
    void pin(long version);

    void unpin();

    /// The finished commits that no living process needs any more, oldest first.
    List<Entry> unpinned();

    void forget(long version);

    /// A name for a file or folder that no other call, in any process, gives.
    String uniqueName();

    /// Notes a folder to delete should this process die.
    void addScratch(String folder);

    void removeScratch(String folder);

    void addLock(Lock lock);

    void removeLock(String id);

    /// Those of living processes, oldest first.
    List<Lock> locks();

    /// Drops the pins of dead processes, and answers their scratch folders.
    List<String> abandonedScratch();

    /// The verdicts kept for those of `files` that have not changed since, on the claim that `claim` spells out.
    Map<FileEntry, Verdict> verdicts(List<FileEntry> files, String claim);

    void keepVerdicts(Map<FileEntry, Verdict> verdicts, String claim);

    /// Notes files that were in a folder before its table was, and that DROP therefore leaves. A note lasts until a
    /// commit replaces the file.
    void addForeignFiles(List<FileEntry> files);

    /// The paths of such files under `folder`.
    Set<String> foreignFiles(String folder);
}
