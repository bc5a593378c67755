"""MySQL and MariaDB: a read-only session with a time limit, and the SQL that they lack said another way."""

import datetime as dt
import math
import os
from typing import Any

import sqlalchemy as sa
from pymysql.constants import FIELD_TYPE
from pymysql.converters import conversions, convert_time
from sqlalchemy.dialects.mysql.base import MySQLCompiler

from askaloud.sqlgen.engines.grace import GRACE_SECONDS
from askaloud.support.errors import DatabaseError
from askaloud.support.zone import local_zone

# A server knows zones by name only if its owner has loaded them. Otherwise today's offset must do.
# MySQL's check of GROUP BY fails to see that "x IS NULL" in ORDER BY is of the very expression grouped by.
_SETTINGS = """
    SET SESSION div_precision_increment = 15, sql_mode = REPLACE(@@sql_mode, 'ONLY_FULL_GROUP_BY', ''),
        time_zone = IF(CONVERT_TZ('2000-01-01', '+00:00', %(zone)s) IS NULL, %(offset)s, %(zone)s)
"""


def engine_for(url: sa.URL, seconds: float) -> sa.Engine:
    options: dict[str, Any] = {"connect_timeout": math.ceil(seconds), "read_timeout": seconds + GRACE_SECONDS}
    options["conv"] = {**conversions, FIELD_TYPE.TIME: convert_time}  # a time of day, not a duration
    if not url.password:  # where MySQL's own client looks for it
        options |= {"password": os.environ.get("MYSQL_PWD", ""), "read_default_file": "~/.my.cnf"}
    engine = sa.create_engine(
        url.set(drivername="mysql+pymysql"), pool_pre_ping=True, pool_timeout=seconds, connect_args=options
    )
    engine.dialect.statement_compiler = _Compiler
    zone = local_zone()

    @sa.event.listens_for(engine, "do_connect")
    def connect(dialect: Any, _record: object, arguments: Any, keywords: Any) -> object:
        try:
            return dialect.connect(*arguments, **keywords)
        except RuntimeError as error:  # without TLS, MySQL 8's passwords need the package cryptography
            raise DatabaseError(f"Can't log in to MySQL: {error}.") from None

    @sa.event.listens_for(engine, "connect")
    def restrict(connection: Any, _record: object) -> None:
        offset = f"{dt.datetime.now().astimezone():%z}"
        with connection.cursor() as cursor:
            if "MariaDB" in connection.get_server_info():
                cursor.execute("SET SESSION max_statement_time = %s", [float(seconds)])
            else:
                cursor.execute("SET SESSION max_execution_time = %s", [math.ceil(1000 * seconds)])
            cursor.execute(_SETTINGS, {"zone": zone, "offset": f"{offset[:3]}:{offset[3:5]}"})

    @sa.event.listens_for(engine, "begin")
    def forbid_writing(connection: sa.Connection) -> None:
        # For the session, as CREATE and DROP first end a transaction; each time, so that nothing undoes it.
        connection.exec_driver_sql("SET SESSION TRANSACTION READ ONLY")

    return engine


class _Compiler(MySQLCompiler):
    def visit_nulls_last_op_unary_modifier(self, element: Any, _modifier: object, **options: Any) -> str:
        key = element.element
        if key.modifier is sa.sql.operators.desc_op:  # NULL is least here, so it comes last already
            return self.process(key, **options)
        return f"({self.process(key.element, **options)}) IS NULL, {self.process(key, **options)}"

    def visit_in_op_binary(self, binary: Any, operator: Any, **options: Any) -> str:
        """LIMIT may not stand directly within IN."""
        left, right = self.process(binary.left, **options), self.process(binary.right, **options)
        return (
            f"{left} IN (SELECT * FROM {right} AS `first few`)" if "LIMIT" in right else f"{left} IN {right}"
        )
