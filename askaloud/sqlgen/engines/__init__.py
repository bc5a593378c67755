"""One module for each kind of database. Its engine can't write, and gives up on a slow query."""

import sqlalchemy as sa

from askaloud.support.extras import require_extra


def read_only_engine(url: sa.URL, seconds: float) -> sa.Engine:
    """A driver is imported only when it is needed."""
    if url.drivername == "postgresql":
        require_extra("postgresql", "psycopg", "tzlocal")
        from askaloud.sqlgen.engines.postgresql import engine_for
    elif url.drivername == "mysql":
        require_extra("mysql", "pymysql", "tzlocal")
        from askaloud.sqlgen.engines.mysql import engine_for
    elif url.drivername == "duckdb":
        require_extra("files", "duckdb", "duckdb_sqlalchemy", "python_calamine")
        from askaloud.sqlgen.engines.duck import engine_for
    else:
        from askaloud.sqlgen.engines.sqlite import engine_for
    return engine_for(url, seconds)
