package io.hudiexporter.journal.sql;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.jdbc4.JDBC4Connection;

/** One connection, with its statements prepared once. It serves one thread at a time. */
public final class Sql implements AutoCloseable {
    /** Reads the row under the cursor. */
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** Returns whether to go on. */
    public interface Visitor {
        boolean visit(ResultSet row) throws SQLException;
    }

    public interface Work<T> {
        T run() throws SQLException;
    }

    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private long changes;

    /** An address is a {@code file:} URI or {@code :memory:}. */
    public Sql(String address) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setGetGeneratedKeys(false);
        config.setBusyTimeout(0);
        // The driver's class would register itself with the whole JVM, which may be a Spark driver.
        connection = new JDBC4Connection("jdbc:sqlite:" + address, address, config.toProperties());
        // Transactions are begun here. Unless it is told so, the driver tries to begin one of its own after each
        // statement.
        connection.unwrap(SQLiteConnection.class).getConnectionConfig().setAutoCommit(false);
    }

    public <T> T inTransaction(Work<T> work) throws SQLException {
        try {
            prepare("BEGIN").execute();
            T result = work.run();
            prepare("COMMIT").execute();
            return result;
        } catch (SQLException | RuntimeException | Error e) {
            rollBack(e);
            throw e;
        }
    }

    public void script(String statementsText) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(statementsText);
        }
    }

    /** Returns the number of rows changed. */
    public int update(String text, @Nullable Object... values) throws SQLException {
        int changed = prepare(text, values).executeUpdate();
        changes += changed;
        return changed;
    }

    public void visit(Visitor visitor, String text, Object... values) throws SQLException {
        try (ResultSet rows = prepare(text, values).executeQuery()) {
            boolean more = true;
            while (more && rows.next()) {
                more = visitor.visit(rows);
            }
        }
    }

    public <T> List<T> list(Row<T> reader, String text, Object... values) throws SQLException {
        List<T> found = new ArrayList<>();
        visit(row -> found.add(reader.read(row)), text, values);
        return found;
    }

    public <T> Optional<T> first(Row<T> reader, String text, Object... values) throws SQLException {
        return list(reader, text, values).stream().findFirst();
    }

    /** The first column of the first row. */
    public Optional<Long> number(String text, Object... values) throws SQLException {
        return first(row -> row.getLong(1), text, values);
    }

    /** Rises with every row that is changed. */
    public long changes() {
        return changes;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private PreparedStatement prepare(String text, @Nullable Object... values) throws SQLException {
        PreparedStatement statement = statements.get(text);
        if (statement == null) {
            statement = connection.prepareStatement(text);
            statements.put(text, statement);
        }
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    /** The driver closes a statement that has failed, so all are prepared anew. SQLite may have rolled back already. */
    private void rollBack(Throwable cause) {
        try {
            for (PreparedStatement statement : statements.values()) {
                statement.close();
            }
            script("ROLLBACK");
        } catch (SQLException e) {
            cause.addSuppressed(e);
        }
        statements.clear();
    }
}
