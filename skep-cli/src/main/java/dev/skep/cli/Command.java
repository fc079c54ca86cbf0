package dev.skep.cli;

import java.util.Locale;

/// What the first argument asks for, with the text of its `--help`.
enum Command {
    /// No command: statements from an option, a pipe or the shell.
    STATEMENTS("""
            usage: skep [OPTION...]              the shell, or the statements of a pipe
                   skep [OPTION...] -e SQL       run these statements
                   skep [OPTION...] -f FILE      run this script
                   skep COMMAND --help

            Commands:
              demo                     see partitions, buckets and samples at work
              ingest                   stream standard input's lines into a table
              test                     run your own tests of your HiveQL
              serve                    replace HiveServer2 and the Hive Metastore, with a web console
              password, copy-catalog   look after a server's users and its catalog
              classpath, jvm-options, java-home
                                       what a program needs in order to embed Skep
              benchmark                time Skep beside other engines

            Options:
              --format NAME            table, tsv, csv, json, markdown or hive (default: table for a terminal, else hive)
              --keep-formulas          in tsv and csv, put no apostrophe before a string that a spreadsheet would run
              --dry-run                report every error in the statements, and run none
              -v, --verbose            print each statement before it runs
            """),
    DEMO("""
            usage: skep demo [OPTION...]

            Loads a small CSV file into the database skep_demo, and shows partitions, buckets, a sample and a join.

            Options:
            """),
    INGEST("""
            usage: skep ingest TABLE [OPTION...]

            Streams the lines of standard input into a table's partitions and buckets.

            Options:
              --format text|csv|json   what standard input holds (default: text)
              --delimiter CHARACTER    between fields (default: a tab, or for csv a comma)
              --header                 skip the first line
              --property KEY=VALUE     a property of the format, such as date.formats
              --commit-seconds N       commit this often (default: 1)
              --commit-rows N          and whenever this many rows are waiting
              --writer ID              skip the records that this id has committed, so that a retry is safe
              --first-record N         the number of the input's first record, for --writer (default: 1)
            """),
    TEST("""
            usage: skep test [FOLDER|FILE...] [OPTION...]

            Runs the tests in every NAME.test.hql, each in an empty warehouse and a file system of its own.
            Exits with 1 if any fails, and with 2 if there are none.

              -- test: totals are by customer
              INSERT INTO orders VALUES ('ann', 1), ('ann', 2);
              SOURCE ../totals.hql;
              SELECT * FROM totals;
              -- expect rows:
              -- ann | 3

            Options:
              --only TEXT              run the tests that have TEXT in their name or their file's
              -j, --jobs N             run this many at a time (default: the number of cores)
              --junit-xml FILE         also write a report for a CI server
              --warehouse FOLDER       leave the files of tests that fail in this folder
              -d, --hivevar KEY=VALUE  define ${KEY} and ${hivevar:KEY}
              --hiveconf KEY=VALUE     as SET KEY=VALUE
              -S, --silent             list only the tests that fail
              -h, --help               print this
            """),
    /// The launcher answers this and the next two by itself, unless they come with an option.
    CLASSPATH("""
            usage: skep classpath [MODULE]

            Prints the class path of the JDBC driver and the Java API, with that of a module such as metastore.
            """),
    JVM_OPTIONS("""
            usage: skep jvm-options [--cached]

            Prints the JVM options for a program that embeds Skep, in the form of a Java argument file.
            --cached adds the cache for fast starts, which needs a class path that starts with that of skep classpath.
            """),
    JAVA_HOME("""
            usage: skep java-home

            Prints the folder of the Java that the launcher uses.
            """);

    private static final String COMMON_OPTIONS = """
              --warehouse LOCATION     where the tables are (default: $SKEP_WAREHOUSE, else ./warehouse)
              --catalog URL            jdbc:postgresql://... or thrift://... (default: $SKEP_CATALOG, else embedded)
              --database NAME          start in this database
              -i FILE                  run this script first, silently
              -d, --hivevar KEY=VALUE  define ${KEY} and ${hivevar:KEY}
              --hiveconf KEY=VALUE     as SET KEY=VALUE
              -S, --silent             print only rows and errors
              -h, --help               print this
              --version                print Skep's version
            """;

    private final String help;

    Command(String help) {
        this.help = help;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean opensWarehouse() {
        return this == STATEMENTS || this == DEMO || this == INGEST;
    }

    String help() {
        return opensWarehouse() ? help + COMMON_OPTIONS : help;
    }
}
