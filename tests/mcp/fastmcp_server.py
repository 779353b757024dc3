"""A FastMCP server on a free loopback port. Its tool list comes two to a page."""

import asyncio
import socket

import uvicorn
from fastmcp import Context, FastMCP
from fastmcp.exceptions import ToolError
from mcp_types import ElicitRequest, ElicitRequestFormParams, InputRequiredResult
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware

server = FastMCP("Pantry", list_page_size=2)


@server.tool
def scale(grams: int, servings: int) -> int:
    """Scale an amount to a number of servings."""
    return grams * servings


@server.tool(name="shelf.read")
def dotted() -> str:
    return "dotted"


@server.tool(name="shelf_read")
def underscored() -> str:
    return "underscored"


@server.tool
def take(item: str) -> str:
    raise ToolError(f"We are out of {item}")


@server.tool
async def simmer() -> None:
    await asyncio.Event().wait()


@server.tool
async def order(ctx: Context) -> str:
    """Asks by a request of its own, as servers did up to the protocol of 2025."""
    answer = await ctx.elicit("How many jars?", response_type=int)
    return f"{answer.data} jars" if answer.action == "accept" else answer.action


@server.tool
async def label(ctx: Context) -> str | InputRequiredResult:
    """Asks by returning its question, as servers do from the protocol of 2026."""
    if ctx.input_responses:
        return f"Labelled {ctx.input_responses['jam'].content['fruit']}"
    form = {"type": "object", "properties": {"fruit": {"type": "string", "enum": ["plum", "fig"]}}, "required": ["fruit"]}
    question = ElicitRequest(params=ElicitRequestFormParams(message="Which jam?", requested_schema=form))
    return InputRequiredResult(input_requests={"jam": question})


cors = Middleware(
    CORSMiddleware, allow_origins=["*"], allow_methods=["*"], allow_headers=["*"], expose_headers=["mcp-session-id"]
)
listener = socket.create_server(("127.0.0.1", 0))
print("port", listener.getsockname()[1], flush=True)
uvicorn.Server(uvicorn.Config(server.http_app(middleware=[cors]), log_level="error")).run(sockets=[listener])
