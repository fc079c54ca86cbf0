package dev.skep.metastore.service;

import dev.skep.command.Ddl;
import dev.skep.command.LikePattern;
import dev.skep.error.SkepException;
import dev.skep.layout.PartitionValues;
import dev.skep.predicate.Range;
import dev.skep.type.Column;
import dev.skep.type.Type;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The metastore's language of filters on partitions, which is not HiveQL: strings have no escapes, dates need no
/// quotes, and LIKE takes `.*`. It has comparisons, BETWEEN, IN, AND, OR and brackets.
final class PartitionFilter {
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|'[^']*'|`[^`]*`|[<>!]=|<>|[\\w.-]+|\\S");

    private final String filter;
    private final List<Column> columns;
    private final ArrayDeque<String> tokens;

    private PartitionFilter(String filter, List<Column> columns) {
        this.filter = filter;
        this.columns = columns;
        tokens = new ArrayDeque<>(
                TOKEN.matcher(filter).results().map(MatchResult::group).toList());
    }

    static PartitionChoice parse(String filter, List<Column> columns) {
        var parser = new PartitionFilter(filter, columns);
        PartitionChoice choice = parser.tokens.isEmpty() ? PartitionChoice.unbounded(_ -> true) : parser.disjunction();
        if (!parser.tokens.isEmpty()) {
            throw parser.invalid("'" + parser.tokens.getFirst() + "' is unexpected");
        }
        return choice;
    }

    private PartitionChoice disjunction() {
        return PartitionChoice.anyOf(separated("or", () -> PartitionChoice.allOf(separated("and", this::condition))));
    }

    private <T> List<T> separated(String separator, Supplier<T> item) {
        var items = new ArrayList<T>();
        do {
            items.add(item.get());
        } while (accept(separator));
        return items;
    }

    private PartitionChoice condition() {
        if (accept("(")) {
            PartitionChoice inner = disjunction();
            expect(")");
            return inner;
        }
        String first = next();
        if (Column.indexOf(columns, first.replace("`", "")) < 0) {
            IntPredicate operator = operator(next());
            String second = next();
            return comparison(position(second, first), first, order -> operator.test(-order));
        }
        int position = position(first, first);
        boolean negated = accept("not");
        PartitionChoice choice = test(position);
        return negated
                ? PartitionChoice.unbounded(
                        choice.test().negate().and(values -> value(position, values.get(position)) != null))
                : choice;
    }

    private PartitionChoice test(int position) {
        if (accept("between")) {
            PartitionChoice low = comparison(position, next(), order -> order >= 0);
            expect("and");
            return PartitionChoice.allOf(List.of(low, comparison(position, next(), order -> order <= 0)));
        }
        if (accept("in")) {
            expect("(");
            var any = PartitionChoice.anyOf(separated(",", () -> comparison(position, next(), order -> order == 0)));
            expect(")");
            return any;
        }
        if (accept("like")) {
            Predicate<String> like =
                    LikePattern.forValues(unquoted(next()).replace(".*", "%").replace('.', '_'));
            return PartitionChoice.unbounded(values -> like.test(values.get(position)));
        }
        IntPredicate operator = operator(next());
        return comparison(position, next(), operator);
    }

    private PartitionChoice comparison(int position, String literal, IntPredicate operator) {
        Object bound = value(position, unquoted(literal));
        if (bound == null) {
            throw invalid(
                    literal + " is not a value of " + columns.get(position).name());
        }
        return PartitionChoice.bounded(
                values -> value(position, values.get(position)) instanceof Object value
                        && operator.test(Range.compare(value, bound)),
                position,
                columns.get(position).type(),
                unquoted(literal),
                limit -> Range.closed(operator.test(-1) ? null : limit, operator.test(1) ? null : limit));
    }

    /// Numbers are compared as such, whatever their width, since a bound may be out of the column's range.
    private @Nullable Object value(int position, String text) {
        Type type = columns.get(position).type();
        if (!type.kind().isNumber()) {
            return type.kind().isText() ? text : PartitionValues.value(type, text);
        }
        try {
            return new BigDecimal(text);
        } catch (NumberFormatException _) {
            return null;
        }
    }

    private IntPredicate operator(String token) {
        return switch (token) {
            case "=" -> order -> order == 0;
            case "!=", "<>" -> order -> order != 0;
            case "<" -> order -> order < 0;
            case "<=" -> order -> order <= 0;
            case ">" -> order -> order > 0;
            case ">=" -> order -> order >= 0;
            default -> throw invalid("'" + token + "' is not a comparison");
        };
    }

    /// @param other what the name is compared with
    private int position(String name, String other) {
        int position = Column.indexOf(columns, name.replace("`", ""));
        if (position < 0) {
            throw invalid("neither " + other + " nor " + name + " is a partition column");
        }
        return position;
    }

    private static String unquoted(String token) {
        return token.length() > 1 && (token.startsWith("\"") || token.startsWith("'"))
                ? token.substring(1, token.length() - 1)
                : token;
    }

    private String next() {
        if (tokens.isEmpty()) {
            throw invalid("it ends too soon");
        }
        return tokens.pop();
    }

    private boolean accept(String word) {
        boolean found = word.equalsIgnoreCase(tokens.peek());
        if (found) {
            tokens.pop();
        }
        return found;
    }

    private void expect(String word) {
        if (!accept(word)) {
            throw invalid("'" + word + "' is missing");
        }
    }

    private SkepException invalid(String reason) {
        return Ddl.invalid("Error parsing partition filter " + filter + ": " + reason + ".");
    }
}
