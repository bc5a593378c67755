"""What all of one server's requests share."""

import datetime as dt
from typing import Annotated

from anyio import CapacityLimiter
from fastapi import Depends
from starlette.requests import HTTPConnection

from askaloud.pipeline.asker import Asker
from askaloud.pipeline.teacher import Teacher
from askaloud.support.errors import RecognizerError
from askaloud.web.limits import Limits, Slots
from askaloud.web.sessions import Sessions


class Service:
    def __init__(self, asker: Asker, limits: Limits, today: dt.date | None) -> None:
        self.asker, self.limits, self.today = asker, limits, today
        self.sessions = Sessions(asker, limits)
        self.teacher = Teacher(asker)
        self.streams = Slots(limits.streams, "audio streams")
        # Streams have threads of their own, so that slow queries can't make them fall behind.
        self.stream_threads = CapacityLimiter(limits.streams)
        self.engine: str | None = None
        self.deaf_because: str | None = None
        try:
            self.engine = asker.hearing.engine
            asker.hearing.recognizer.prepare("streams")
        except RecognizerError as error:  # typed questions still work
            self.deaf_because = str(error)


async def _service(connection: HTTPConnection) -> Service:
    service: Service = connection.app.state.service
    return service


Shared = Annotated[Service, Depends(_service)]
