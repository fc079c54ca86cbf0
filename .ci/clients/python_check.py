"""Drives a server with PyHive, SQLAlchemy and impyla. usage: python_check.py PORT HTTP_PORT"""
import datetime
import decimal
import sys
import unittest

import impala.dbapi
import sqlalchemy
from pyhive import hive

HOST = "127.0.0.1"
PORT, HTTP_PORT = map(int, sys.argv[1:3])
ROWS = [
    (1, "é", decimal.Decimal("1.50"), datetime.datetime(2024, 2, 29, 10, 0), "north"),
    (2, None, None, None, "north"),
]
SELECT = "SELECT * FROM hives ORDER BY id"


def setUpModule():
    cursor = hive.connect(HOST, PORT).cursor()
    # What dbt-hive sends before it builds a model.
    for kind in ("TABLE", "VIEW", "MATERIALIZED VIEW"):
        cursor.execute(f"DROP {kind} IF EXISTS hives")
    cursor.execute("CREATE TABLE hives (id INT, name STRING, kg DECIMAL(4,2), seen TIMESTAMP) PARTITIONED BY (site STRING)")
    cursor.execute(
        "INSERT INTO hives PARTITION (site = 'north') VALUES (1, %s, 1.5, '2024-02-29 10:00:00'), (2, NULL, NULL, NULL)",
        ("é",),
    )


class Clients(unittest.TestCase):
    def test_pyhive(self):
        for options in (dict(port=PORT), dict(port=PORT, auth="NOSASL"), dict(port=HTTP_PORT, scheme="http", auth="NONE")):
            with self.subTest(**options), hive.connect(HOST, **options) as connection:
                cursor = connection.cursor()
                cursor.execute(SELECT, async_=True)
                self.assertTrue(cursor.poll().hasResultSet in (None, True))
                self.assertEqual(ROWS, cursor.fetchall())
                self.assertTrue(cursor.fetch_logs())

    def test_sqlalchemy(self):
        engine = sqlalchemy.create_engine(f"hive://{HOST}:{PORT}/default")
        inspector = sqlalchemy.inspect(engine)
        self.assertIn("hives", inspector.get_table_names())
        self.assertTrue(inspector.has_table("hives"))
        self.assertFalse(inspector.has_table("absent"))
        self.assertEqual(["site"], inspector.get_indexes("hives")[0]["column_names"])
        table = sqlalchemy.Table("hives", sqlalchemy.MetaData(), autoload_with=engine)
        self.assertEqual(["id", "name", "kg", "seen", "site"], table.columns.keys())
        with engine.connect() as connection:
            self.assertEqual([("é",)], connection.execute(sqlalchemy.select(table.c.name).where(table.c.id == 1)).all())

    def test_impyla(self):
        login = dict(auth_mechanism="PLAIN", user="ada", password="any")
        for options in (
            dict(port=PORT),
            dict(port=PORT, **login),
            dict(port=HTTP_PORT, use_http_transport=True, http_path="cliservice", **login),
        ):
            with self.subTest(**options), impala.dbapi.connect(HOST, **options) as connection, connection.cursor() as cursor:
                cursor.execute(SELECT, configuration={"hive.exec.parallel": "true"})
                self.assertEqual(ROWS, cursor.fetchall())
                self.assertTrue(cursor.table_exists("hives"))
                self.assertEqual("id", cursor.get_table_schema("hives")[0][0])
                cursor.execute("SELECT version()")
                self.assertEqual("4", cursor.fetchone()[0].split(".")[0])
                cursor.execute("DESCRIBE FORMATTED hives")
                self.assertEqual(["col_name", "data_type", "comment"], [column[0] for column in cursor.description])
                self.assertIn("# Detailed Table Information", [row[0] for row in cursor.fetchall()])

    def test_statements_of_dbt(self):
        """A seed, a view, an incremental model and a test, in the shapes of dbt-hive's macros and on its driver."""
        with impala.dbapi.connect(HOST, PORT) as connection, connection.cursor() as cursor:

            def run(sql, *parameters):
                cursor.execute('/* {"app": "dbt", "node_id": "model.farm.m"} */\n' + sql, parameters or None)
                return cursor.fetchall() if cursor.description else None

            run("create schema if not exists farm")
            run("create table farm.seed (id bigint, kg double, site string)")
            row = "(cast(%s as bigint), cast(%s as double), cast(%s as string))"
            run(f"insert into farm.seed values {row}, {row}", 1.0, 1.5, "O'Hara", 2.0, None, "north")
            run("create or replace view farm.v comment 'it\\'s' as with s as (select * from farm.seed) select * from s")
            for kind in ("table", "materialized view"):
                run(f"drop {kind} if exists farm.v")
            self.assertEqual([("v",)], run("show views in farm\n-- a comment comes last"))
            self.assertEqual("tab_name", cursor.description[0][0])
            run("create table farm.m__dbt_tmp partitioned by (site) stored as parquet as select * from farm.v")
            run("alter table farm.m__dbt_tmp rename to farm.m")
            run("insert overwrite table farm.m partition (site) select `id`, `kg`, `site` from farm.seed")
            run("insert into farm.m (`id`, `kg`, `site`) (select `id` + 2, `kg`, `site` from farm.seed)")
            run("""merge into farm.m as DEST using farm.seed as SRC on (SRC.id + 3 = DEST.id)
                when matched then update set kg = SRC.kg
                when not matched then insert (id, kg, site) values (SRC.id + 3, SRC.kg, SRC.site)""")
            self.assertEqual([(5, 4.5)], run("select count(*), sum(kg) from farm.m"))
            run("alter table farm.m add columns (`note` string);")
            run("alter table farm.m change column `note` `note` string comment 'why'")
            described = [row[0] for row in run("describe formatted farm.m")]
            columns = described[: described.index("# Detailed Table Information")]
            self.assertEqual(["id", "kg", "note", "site"], [name for name in columns if name and name[0] != "#"])
            repeated = "select id from farm.m where id is not null group by id having count(*) > 1"
            self.assertEqual([(0, False)], run(f"select count(*), count(*) != 0 from ({repeated}) dbt_internal_test"))
            run("drop schema if exists farm cascade")


unittest.main(argv=sys.argv[:1])
