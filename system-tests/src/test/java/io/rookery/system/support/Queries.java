package io.rookery.system.support;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** Runs SQL on connections that it keeps: tests poll, and each new connection costs PostgreSQL a process. */
final class Queries {
    private static final int VALIDATION_SECONDS = 10;

    private final Supplier<Connection> connect;
    private final Queue<Connection> idle = new ConcurrentLinkedQueue<>();

    Queries(Supplier<Connection> connect) {
        this.connect = connect;
    }

    List<String> firstColumn(String sql, Object... parameters) throws SQLException {
        Connection kept = idle.poll();
        Connection connection = kept != null && kept.isValid(VALIDATION_SECONDS) ? kept : connect.get();
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            List<String> values = new ArrayList<>();
            if (statement.execute()) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        } finally {
            idle.add(connection);
        }
    }

    /** PostgreSQL's orderly stop waits for its clients. */
    void disconnect() {
        for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
            Unchecked.run(connection::close);
        }
    }
}
