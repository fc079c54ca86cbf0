package dev.skep.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;

/// The metadata of what a warehouse does not have.
/// Tools ask for it regardless, and expect JDBC's columns.
abstract class EmptyListings extends Capabilities {
    private static final String ROW_IDENTIFIERS = """
            SCOPE:smallint COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:int
            DECIMAL_DIGITS:smallint PSEUDO_COLUMN:smallint""";

    @Override
    public ResultSet getCatalogs() throws SQLException {
        return new Listing("TABLE_CAT").results();
    }

    @Override
    public ResultSet getIndexInfo(String catalog, String schema, String table, boolean unique, boolean approximate)
            throws SQLException {
        return new Listing("""
                TABLE_CAT TABLE_SCHEM TABLE_NAME NON_UNIQUE:boolean INDEX_QUALIFIER INDEX_NAME TYPE:smallint
                ORDINAL_POSITION:smallint COLUMN_NAME ASC_OR_DESC CARDINALITY:bigint PAGES:bigint FILTER_CONDITION""").results();
    }

    @Override
    public ResultSet getBestRowIdentifier(String catalog, String schema, String table, int scope, boolean nullable)
            throws SQLException {
        return new Listing(ROW_IDENTIFIERS).results();
    }

    @Override
    public ResultSet getVersionColumns(String catalog, String schema, String table) throws SQLException {
        return new Listing(ROW_IDENTIFIERS).results();
    }

    @Override
    public ResultSet getTablePrivileges(String catalog, String schema, String table) throws SQLException {
        return new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE").results();
    }

    @Override
    public ResultSet getColumnPrivileges(String catalog, String schema, String table, String column)
            throws SQLException {
        return new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE")
                .results();
    }

    @Override
    public ResultSet getProcedures(String catalog, String schema, String procedure) throws SQLException {
        return new Listing("""
                PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS
                PROCEDURE_TYPE:smallint SPECIFIC_NAME""").results();
    }

    @Override
    public ResultSet getUDTs(String catalog, String schema, String name, int[] types) throws SQLException {
        return new Listing("TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE:int REMARKS BASE_TYPE:smallint")
                .results();
    }

    @Override
    public ResultSet getClientInfoProperties() throws SQLException {
        return new Listing("NAME MAX_LEN:int DEFAULT_VALUE DESCRIPTION").results();
    }
}
