package io.rookery.kit.database;

import io.rookery.contracts.json.Json;
import io.smallrye.mutiny.Uni;
import io.vertx.mutiny.sqlclient.Row;
import io.vertx.mutiny.sqlclient.RowSet;
import io.vertx.mutiny.sqlclient.SqlClient;
import io.vertx.mutiny.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Several writes as one SQL statement, and so one transaction and one round trip. Each part is a named query that later
 * parts can read; {@code ?} stands for the next argument.
 */
public final class Statement {
    private final StringBuilder sql = new StringBuilder();
    private final Tuple arguments = Tuple.tuple();

    public Statement with(String name, String query, @Nullable Object... values) {
        sql.append(sql.isEmpty() ? "with " : ", ").append(name).append(" as (");
        append(query, values);
        sql.append(')');
        return this;
    }

    public Uni<RowSet<Row>> run(SqlClient database, String query, @Nullable Object... values) {
        append(" " + query, values);
        return database.preparedQuery(sql.toString()).execute(arguments);
    }

    /** A statement of one part. */
    public static Uni<List<Row>> rows(SqlClient database, String query, @Nullable Object... values) {
        return new Statement().run(database, query, values).map(Statement::list);
    }

    public static List<Row> list(RowSet<Row> rows) {
        List<Row> list = new ArrayList<>(rows.size());
        rows.forEach(list::add);
        return list;
    }

    /** The argument for {@code ?::text::json}. */
    public static @Nullable String json(@Nullable Object value) {
        return value == null ? null : Json.write(value);
    }

    private void append(String query, @Nullable Object[] values) {
        int from = 0;
        for (Object value : values) {
            int mark = query.indexOf('?', from);
            arguments.addValue(value);
            sql.append(query, from, mark).append('$').append(arguments.size());
            from = mark + 1;
        }
        sql.append(query, from, query.length());
    }
}
