"""No secret reaches an answer, a suggestion or a file."""

import stat
from dataclasses import replace

import pytest

from askaloud import init
from askaloud.core.frame import Attribute, Constraint, Frame
from askaloud.pipeline.names import names_path, refresh_names
from askaloud.sqlgen.database import Database

KEY = "rk_test_" + "Made4Up" * 3
CLUB = f"""
    CREATE TABLE rower (
        ssn INTEGER PRIMARY KEY, name TEXT, remark TEXT, billing TEXT, bank TEXT, session_id TEXT
    );
    CREATE TABLE outing (id INTEGER PRIMARY KEY, rower INTEGER REFERENCES rower (ssn), miles INTEGER);
    CREATE TABLE config (name VARCHAR(40) PRIMARY KEY, value TEXT);
    INSERT INTO rower VALUES
        (900112222, 'Ines', 'strong', '5555 5555 5555 4444', 'GB82WEST12345698765432', 'q8w7e6r5t4y3u2'),
        (900113333, 'Joel', 'pays with {KEY}', '378282246310005', NULL, 'z1x2c3v4b5n6m7'),
        (900114444, 'Kai', 'new', NULL, NULL, NULL);
    INSERT INTO outing VALUES (1, 900112222, 4), (2, 900112222, 6), (3, 900113333, 9);
    INSERT INTO config VALUES ('Mail.Password', 'marmalade'), ('mascot', 'turkey'), ('hockey', 'never');
"""
SECRETS = ("90011", "5555", "3782", "GB82", "q8w7", "z1x2", "Made4Up", "marmalade")


def test_no_answer_or_file_holds_a_secret(url, create, tmp_path):
    url = create(url, CLUB)
    domain = init(tmp_path, url).domain
    refresh_names(tmp_path, url)
    assert set(domain.left_out) == {"rower.ssn", "rower.billing", "rower.bank", "rower.session_id"}
    with Database(domain, url) as database:
        frames = [Frame(table) for table in domain.tables]
        frames += [Frame(name.split(".")[0], (Attribute(name),)) for name in domain.columns]
        frames += [Frame("rower", (Attribute("rower.ssn", "max"),))]
        seen = str([database.run(frame) for frame in frames] + [database.values([c]) for c in domain.columns])
        miles = Frame("rower", (Attribute("outing.miles", "sum"),), (Constraint("rower.name", "=", "Ines"),))
        assert database.run(miles).rows == [(10,)]  # the secret key still joins
        assert database.values(["rower.remark"]) == [("new",), ("strong",)]
        assert database.values(["config.name", "config.value"]) == [("hockey", "never"), ("mascot", "turkey")]
    for path in (tmp_path / "domain.toml", names_path(domain)):
        seen += path.read_text()
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert [secret for secret in SECRETS if secret in seen] == []


def test_the_owner_can_let_a_secret_in(sqlite_url, create, surveyed):
    database = surveyed(create(sqlite_url, CLUB))
    columns = {name: replace(spec, secret=False) for name, spec in database.domain.columns.items()}
    with Database(replace(database.domain, columns=columns)) as opened:
        assert opened.run(Frame("rower")).rows[0][0] == 900112222


@pytest.mark.parametrize(
    ("column", "value", "is_secret"),
    [
        ("signing_key", "plum", True),
        ("dbpass", "plum", True),
        ("partner_code", KEY, True),
        ("device_id", "0f" * 16, True),
        ("vendor_key", "a1b2c3d4e5f6g7", True),
        ("link", "postgresql://me:plum@host/name", True),
        ("citizen", "900-11-2222", True),
        ("payment", 5555555555554444, True),
        ("payment", 4222222222222, True),
        ("barcode", 4006381333931, False),
        ("payee", "gb82 west 1234 5698 7654 32", True),
        ("mnemonic", "plum oar reed wake", True),
        ("alarm_code", 4711, True),
        ("nhs_number", 9000000009, True),
        ("sin", "900 111 222", True),
        ("sin", "sloth", False),
        ("extra", "q7Xk2PzR9mWb4TcY8nLd3V", True),
        ("extra", "QuarterlyReportFinal2024", False),
        ("remark", "my password is plum42", True),
        ("remark", "my password is wrong", False),
        ("extra", '{"user": "lou", "token": "plum"}', True),
        ("link", "https://example.org/feed?api_key=plum", True),
        ("tracking", 5555555555554445, False),
        ("session_id", 12, False),
        ("musical_key", "C minor", False),
        ("password_changed", "2020-01-01", False),
        ("input_tokens", 120, False),
        ("secretary", "Lou", False),
        ("hashtag", "rowing", False),
    ],
)
def test_what_is_a_secret(sqlite_url, create, surveyed, column, value, is_secret):
    script = f"CREATE TABLE t (id INTEGER PRIMARY KEY, {column}); INSERT INTO t VALUES (1, {value!r})"
    assert (f"t.{column}" in surveyed(create(sqlite_url, script)).domain.left_out) == is_secret


@pytest.mark.parametrize(
    "table", ["site_config (section TEXT, k TEXT, v TEXT)", "preferences (part TEXT, item TEXT, chosen TEXT)"]
)
def test_settings_are_found_whatever_their_columns_are_called(sqlite_url, create, surveyed, table):
    name = table.split()[0]
    script = (
        f"CREATE TABLE {table}; INSERT INTO {name} VALUES ('a', 'smtpPass', 'plum'), ('a', 'tint', 'red')"
    )
    rows = str(surveyed(create(sqlite_url, script)).run(Frame(name)).rows)
    assert "red" in rows and "plum" not in rows


@pytest.mark.parametrize(("table", "shown"), [("parcel", "0f" * 16), ("sessions", None)])
def test_a_random_key_is_secret_only_where_it_lets_one_in(sqlite_url, create, surveyed, table, shown):
    script = (
        f"CREATE TABLE {table} (id TEXT PRIMARY KEY, days INT); INSERT INTO {table} VALUES ('{'0f' * 16}', 3)"
    )
    assert surveyed(create(sqlite_url, script)).run(Frame(table)).rows == [(shown, 3)]


@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o640, 0o640)])
def test_names_are_closed_to_all_but_a_chosen_group(sqlite_url, tmp_path, before, after):
    path = names_path(init(tmp_path, sqlite_url).domain)
    path.touch()
    path.chmod(before)
    refresh_names(tmp_path)
    assert stat.S_IMODE(path.stat().st_mode) == after
