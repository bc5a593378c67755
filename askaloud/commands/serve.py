"""`askaloud serve`: the page and the HTTP API."""

import os
import secrets
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from dataclasses import replace

from askaloud.commands.options import add_domain_options, add_today_option
from askaloud.commands.terminal import report
from askaloud.support.extras import require_extra


def add_arguments(parser: ArgumentParser) -> None:
    add_domain_options(parser)
    add_today_option(parser)
    parser.add_argument("--port", type=int, default=8000, help="0 takes a free one (default: %(default)s)")
    parser.add_argument(
        "--host", default="127.0.0.1", help="default: %(default)s; any but loopback needs $ASKALOUD_TOKEN"
    )
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a name by which the server is reached, such as a proxy's; needs $ASKALOUD_TOKEN",
    )


def run(arguments: Namespace) -> int:
    require_extra("serve", "chartkick", "fastapi", "tomlkit", "uvicorn", "websockets")
    from askaloud import Asker
    from askaloud.web.app import bind, create_app, make_server
    from askaloud.web.guard import Access
    from askaloud.web.limits import Limits
    from askaloud.web.service import Service

    # The token is no option, since other users can read a command line.
    access = Access(arguments.host, tuple(arguments.allow_host), os.environ.get("ASKALOUD_TOKEN") or None)
    with (
        bind(access, arguments.port) as listener,
        Asker(arguments.domain, arguments.db, engine=arguments.engine) as asker,
    ):
        fragment = "#token=YOUR_TOKEN" * bool(access.token)
        # Every user of this machine can reach its loopback, so only a bundled demo goes without a token.
        if not access.token and (arguments.db or not asker.domain.is_shipped):
            access = replace(access, token=secrets.token_urlsafe())
            fragment = f"#token={access.token}"
        service = Service(asker, Limits(), arguments.today)
        if service.deaf_because:
            report(f"{service.deaf_because} Only typed questions will work.")
        host = f"[{access.host}]" if ":" in access.host else access.host
        address = f"http://{host}:{listener.getsockname()[1]}/{fragment}"
        print(f"Open {address} to ask about {asker.domain.folder.name}. Ctrl-C stops.", flush=True)
        with suppress(KeyboardInterrupt):
            make_server(create_app(service, access)).run([listener])
    return 0
