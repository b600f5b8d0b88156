"""The routes. They serve only the studio's own page, and may change with it."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ..answers import Json, off_the_clock
from ..catalog import DEFAULT_GAME
from ..files import Puzzle, load, shipped_puzzles
from ..input import InputError
from ..input.limits import FILE_BYTES
from ..input.words import choose
from ..render.formats import FORMATS
from . import answering
from .documents import Change, Documents
from .grids import grids
from .guard import bounded_body
from .jobs import Job, Jobs
from .messages import Ask, Play, TurnSoFar, Upload, Work
from .photographs import PhotographRequest, Photographs
from .pictures import figures_in, mosaic_in
from .scenes import RecentScenes
from .static import file_routes

Message = TypeVar("Message", bound=BaseModel)


class Routes:
    def __init__(self, puzzle: Puzzle | None) -> None:
        self.jobs = Jobs()
        self.documents = Documents()
        self._photographs = Photographs(self.documents)
        self._recent = RecentScenes()
        # By the token, the page tells a new start from a reload, which must keep its edits.
        self._given = puzzle and answering.opened(puzzle) | {"token": secrets.token_hex(8)}

    def application(self) -> Starlette:
        routes = [
            Route("/api/start", self.start),
            Route("/api/grids", partial(self._json, work=grids)),
            Route("/api/puzzles/{name}", partial(self.shipped, answering.opened)),
            Route("/api/previews/{name}", partial(self.shipped, answering.preview)),
            Route("/api/open", self.open, methods=["POST"]),
            Route("/api/figures", self.figures, methods=["POST"]),
            Route("/api/mosaic", self.mosaic, methods=["POST"]),
            Route("/api/view", partial(self.brief, Work, self.view), methods=["POST"]),
            Route("/api/write", partial(self.brief, Work, answering.written), methods=["POST"]),
            Route("/api/amend", partial(self.brief, Work, answering.amended), methods=["POST"]),
            Route("/api/play", partial(self.brief, Play, answering.played), methods=["POST"]),
            Route(
                "/api/steps", partial(self.brief, TurnSoFar, answering.next_steps), methods=["POST"]
            ),
            Route("/api/ask", self.ask, methods=["POST"]),
            Route("/api/documents", self.list_documents),
            Route("/api/documents", self.keep_document, methods=["POST"]),
            Route("/api/documents/{name}", self.delete_document, methods=["DELETE"]),
            Route("/api/photographs", self.keep_photograph, methods=["POST"]),
            Route("/api/photographs/{name}", self.photograph),
            Route(
                "/api/read",
                partial(self.brief, PhotographRequest, self._photographs.read),
                methods=["POST"],
            ),
            Route("/api/jobs/{name}", self.job, methods=["GET", "DELETE"]),
            Route("/api/pictures/{token}.{format}", self.picture),
            *file_routes(),
        ]
        faults = (InputError, HTTPException, ClientDisconnect, Exception)
        return Starlette(routes=routes, exception_handlers=dict.fromkeys(faults, _refusal))

    async def start(self, request: Request) -> Response:
        return await self._json(request, lambda: answering.catalogue() | {"given": self._given})

    async def shipped(self, describe: Callable[[Puzzle], Json], request: Request) -> Response:
        if (path := shipped_puzzles().get(request.path_params["name"])) is None:
            raise HTTPException(404, "No shipped puzzle has that name.")
        return await self._json(request, lambda: describe(load(path)))

    async def open(self, request: Request) -> Response:
        content, query = await bounded_body(request), dict(request.query_params)
        name, game = query.pop("name", ""), query.pop("game", DEFAULT_GAME.name)
        return await self._json(request, lambda: answering.uploaded(content, name, game, query))

    async def figures(self, request: Request) -> Response:
        content, upload = await _picture(request)
        read = partial(figures_in, content, upload.name, self._photographs)
        return await self._json(request, read)

    async def mosaic(self, request: Request) -> Response:
        content, upload = await _picture(request)
        read = partial(mosaic_in, content, upload.name, upload.size, upload.colours)
        return await self._json(request, read)

    async def brief(
        self, kind: type[Message], answer: Callable[[Message], Json], request: Request
    ) -> Response:
        """Any message that is answered without a search."""
        message = await _message(request, kind)
        return await self._json(request, lambda: answer(message))

    def view(self, work: Work) -> Json:
        return answering.view(work, self._recent)

    async def ask(self, request: Request) -> Response:
        ask = await _message(request, Ask)
        job = Job(ask.job, is_search=True)
        return await self._json(request, lambda: answering.reply(ask, job, self._recent), job)

    async def list_documents(self, _: Request) -> Response:
        documents = await asyncio.to_thread(self.documents.all)
        listed = [document.model_dump() for document in documents]
        return JSONResponse({"documents": listed, "folder": str(self.documents.folder)})

    async def keep_document(self, request: Request) -> Response:
        """Store a document. Not being a job, it never queues, and a disconnect cannot stop it."""
        change = await _message(request, Change)
        return JSONResponse((await asyncio.to_thread(self.documents.keep, change)).model_dump())

    async def delete_document(self, request: Request) -> Response:
        await asyncio.to_thread(self.documents.delete, request.path_params["name"])
        return JSONResponse(None)

    async def keep_photograph(self, request: Request) -> Response:
        content = await bounded_body(request, FILE_BYTES)
        return await self._json(request, lambda: self._photographs.keep(content))

    async def photograph(self, request: Request) -> Response:
        content = await asyncio.to_thread(self._photographs.content, request.path_params["name"])
        return Response(content, media_type="image/jpeg")

    async def job(self, request: Request) -> Response:
        """A job's progress. A DELETE request makes the job answer with what it has."""
        job = self.jobs.named(request.path_params["name"])
        if job and request.method == "DELETE":
            job.stop.set()
        return JSONResponse(asdict(job.progress) if job and job.progress else None)

    async def picture(self, request: Request) -> Response:
        scene = self._recent[request.path_params["token"]]
        format = choose(request.path_params["format"], FORMATS, "picture format")

        def draw() -> Response:
            with off_the_clock():
                from ..render.picture import picture_bytes
            return Response(picture_bytes(scene, format), media_type="application/octet-stream")

        return await self._while_wanted(request, draw, Job())

    async def _json(
        self, request: Request, work: Callable[[], Json], job: Job | None = None
    ) -> Response:
        return await self._while_wanted(request, lambda: JSONResponse(work()), job or Job())

    async def _while_wanted(
        self, request: Request, work: Callable[[], Response], job: Job
    ) -> Response:
        """Wait for a job unless the page disconnects: it was closed, or has a newer question."""
        running = asyncio.create_task(self.jobs.run(job, work))
        hung_up = asyncio.create_task(_hang_up(request))
        try:
            await asyncio.wait([running, hung_up], return_when=asyncio.FIRST_COMPLETED)
            if not running.done():
                raise ClientDisconnect
            return running.result()
        finally:
            running.cancel()
            hung_up.cancel()


async def _hang_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _message(request: Request, kind: type[Message]) -> Message:
    try:
        return kind.model_validate_json(await bounded_body(request))
    except ValidationError as faults:
        raise _first_of(faults) from None


async def _picture(request: Request) -> tuple[bytes, Upload]:
    """A picture may be as large as any file that the command reads."""
    content = await bounded_body(request, FILE_BYTES)
    try:
        return content, Upload.model_validate(dict(request.query_params))
    except ValidationError as faults:
        raise _first_of(faults) from None


def _first_of(faults: ValidationError) -> InputError:
    fault = faults.errors()[0]
    return InputError(fault["msg"], key=fault["loc"])


async def _refusal(_: Request, error: Exception) -> Response:
    match error:
        case InputError(cause=cause, key=key, line=line):
            if "--" in error.cure:  # advice about the command's flags is of no use on a page
                error.cure = ""
            brief = f"{cause[:1].upper()}{cause[1:]}. {error.cure}".strip()
            fault: Json = {"message": str(error), "brief": brief, "key": key, "line": line}
            fault |= {"kind": error.kind, "data": {"cause": cause, **error.data}}
            return JSONResponse(fault, 422)
        case HTTPException(detail=message, status_code=status):
            return JSONResponse({"message": message}, status)
        case ClientDisconnect():
            return Response(status_code=400)
        case _:
            message = f"Internal fault: {error}. Please report it, with your file."
            return JSONResponse({"message": message}, 500)
