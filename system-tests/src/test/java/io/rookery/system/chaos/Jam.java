package io.rookery.system.chaos;

import io.rookery.system.support.Stack;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * Holds up the writes to some tables until it is closed. A process that is struck meanwhile has writes that commit without
 * its hearing of it, which chance alone seldom brings about.
 */
final class Jam implements AutoCloseable {
    private final Connection connection;

    Jam(Stack stack, List<String> tables) throws SQLException {
        connection = stack.database();
        connection.setAutoCommit(false);
        try (Statement statement = connection.createStatement()) {
            for (String table : tables) {
                statement.execute("lock table " + table + " in share mode");
            }
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
