"""Every failure as one JSON shape, {"status": "error", "reason": a line}, with a fitting HTTP status."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import HTTPException as Fault
from fastapi.exceptions import RequestValidationError, WebSocketRequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse

from askaloud.support.errors import AskaloudError, InputError

__all__ = ["EXPECTED", "Fault", "fault_json", "fault_response"]

EXPECTED = (AskaloudError, HTTPException, RequestValidationError, ValidationError)


def fault_json(error: Exception) -> dict[str, Any]:
    if isinstance(error, HTTPException):
        code, reason = error.status_code, error.detail
    elif isinstance(error, RequestValidationError | WebSocketRequestValidationError | ValidationError):
        code, reason = 400, _first_mistake(error.errors())
    else:
        code, reason = 400 if isinstance(error, InputError) else 503, str(error)
    return {"status": "error", "code": code, "reason": reason}


def fault_response(error: Exception) -> JSONResponse:
    body = fault_json(error)
    return JSONResponse(body, body["code"], error.headers if isinstance(error, HTTPException) else None)


def _first_mistake(mistakes: Sequence[Mapping[str, Any]]) -> str:
    place = ".".join(map(str, mistakes[0]["loc"])) or "the message"
    return f"{place}: {mistakes[0]['msg']}."
