"""Fetch an http(s) URL. No message shows more of it than the file's name: the rest may hold a password or a token."""

import shutil
from base64 import b64encode
from http.client import HTTPException, HTTPResponse, IncompleteRead, responses
from pathlib import Path, PurePosixPath
from string import punctuation
from urllib.error import HTTPError, URLError
from urllib.parse import SplitResult, quote, unquote, unquote_to_bytes, urlsplit, urlunsplit
from urllib.request import Request, urlopen

from paranorm.corpus.sources import SourceError
from paranorm.progress import Progress

_TIMEOUT_SECONDS = 60
_ENDED_EARLY = "the reply ended early"


def download(url: str, target: Path, progress: Progress) -> PurePosixPath:
    """Returns the host and path, by which the file is known."""
    name = "the URL"
    try:
        address = urlsplit(url.strip())
        path = PurePosixPath(address.hostname or "", unquote(address.path).lstrip("/"))
        name = path.name or name
        if address.scheme not in ("http", "https"):
            raise SourceError(f"cannot download {name}: only http and https URLs are read")
        progress(f"downloading {name}")
        with urlopen(_request(address), timeout=_TIMEOUT_SECONDS) as reply, target.open("wb") as copy:
            shutil.copyfileobj(reply, copy)
        cause = _shortfall(reply, target)
    except (OSError, HTTPException, ValueError) as error:
        cause = _cause(error)
    if cause:
        raise SourceError(f"cannot download {name}: {cause}")
    return path


def _request(address: SplitResult) -> Request:
    """As a browser would send it: spaces and other letters are escaped, and what is escaped already stays."""
    user, _, host = address.netloc.rpartition("@")
    path, query = (quote(part, safe=punctuation, errors="surrogateescape") for part in (address.path, address.query))
    url = urlunsplit((address.scheme, host.encode("idna").decode(), path, query, ""))
    request = Request(url, headers={"User-Agent": "paranorm"})
    if user:
        credentials = unquote_to_bytes(user if ":" in user else f"{user}:")
        request.add_unredirected_header("Authorization", f"Basic {b64encode(credentials).decode()}")
    return request


def _shortfall(reply: HTTPResponse, copy: Path) -> str | None:
    if getattr(reply, "length", None) or reply.status == 206:
        return _ENDED_EARLY
    if {"content-length", "transfer-encoding"} & set(map(str.lower, reply.headers)):
        return None
    # Only the closed connection marks the end. Archives, XML and JSON show a cut by themselves, but lines do not.
    with copy.open("rb") as file:
        is_binary = b"\0" in file.read(2**12)
        file.seek(max(0, copy.stat().st_size - 1))
        if is_binary or file.read() in b"\r\n>]}":
            return None
    return f"{_ENDED_EARLY}, or seems to: it gave no length and stops inside a line. If it is whole, load a copy"


def _cause(error: BaseException | str) -> str:
    """In our words or the system's, since those of urllib and of the server may quote the URL."""
    if isinstance(error, HTTPError):
        return f"HTTP {error.code} {responses.get(error.code, '')}".strip()
    if isinstance(error, URLError):
        return _cause(error.reason)
    if isinstance(error, IncompleteRead | ConnectionResetError):
        return _ENDED_EARLY
    if isinstance(error, OSError):
        return error.strerror or ("timed out" if isinstance(error, TimeoutError) else "the connection failed")
    return "the address or the reply is not valid HTTP"
