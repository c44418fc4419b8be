"""Turn what a user names into sources: a file, an archive's members, standard input or a URL."""

import os
import re
import shutil
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO

from paranorm.corpus.limits import MAX_WORKBOOK_BYTES
from paranorm.corpus.sources import NoCorpusError, Source, SourceError, naming, reporting_damage
from paranorm.files import StrPath
from paranorm.formats.locales import find_path_locale
from paranorm.formats.registry import find_entry
from paranorm.progress import Progress

_URL = re.compile(r"\s*[a-z][a-z0-9+]+://", re.IGNORECASE)
# What OPUS, manythings.org and macOS put in an archive beside the text.
_HIDDEN = re.compile(r"(?:^|/)(?:\.[^/.][^/]*|__MACOSX|node_modules)(?:/|$)")
_DESCRIPTION = re.compile(r"^(?:readme|licen[cs]e|copying|citation)(?:\.\w+)?$", re.IGNORECASE)
_NOT_TEXT = re.compile(rf"^_|{_DESCRIPTION.pattern}|\.(?:ids|scores|md|dtd|pdf|html)$", re.IGNORECASE)


def find_sources(file: StrPath, cleanup: ExitStack, progress: Progress) -> list[Source]:
    """What cannot be read twice is copied to a temporary file, which lasts as long as `cleanup`."""
    source = _locate(os.fspath(file), cleanup, progress)
    with naming(source.name):
        return unpacked(source, cleanup)


def is_folder(file: StrPath) -> bool:
    location = os.fspath(file)
    return location not in ("", "-") and not _URL.match(location) and Path(location).is_dir()


def file_source(path: Path, name: PurePath) -> Source:
    shown = os.fsencode(name.as_posix()).decode(errors="replace")
    return Source(shown, path.stat().st_size, lambda: path.open("rb"), str(path.absolute().parent))


def unpacked(source: Source, cleanup: ExitStack) -> list[Source]:
    """The members of an archive, or else the source itself."""
    if source.head.startswith(b"PK\x03\x04"):
        members = list(_zip_members(source, cleanup))
    elif source.head[257:262] == b"ustar" and b"\0" in source.head[:257]:
        members = list(_tar_members(source, cleanup))
    else:
        return [source]
    is_project = source not in members and any(map(_is_project_member, members))
    if not is_project:
        members = [member for member in members if member is source or not _NOT_TEXT.search(member.name)]
        # Beside its text, OPUS ships the alignment as XML.
        members = [member for member in members if member.suffix != ".xml"] or members
    if not members:
        raise NoCorpusError("it holds no corpus file")
    for member in members:
        if (source.folder or is_project) and member is not source:
            inside = PurePosixPath(member.place, member.name).relative_to(PurePosixPath(source.place, source.name))
            member.name, member.folder = (
                f"{source.name}/{inside}" if source.folder else str(inside),
                source.folder or source.name,
            )
    return members


def _is_project_member(member: Source) -> bool:
    """An archive with locale files or documentation is loaded as a directory is."""
    entry = None if _DESCRIPTION.search(member.name) else find_entry(member.path, lambda: member.head)
    if entry is None or entry.name in ("text", "html", "po", "xliff", "tmx"):
        return False
    return not entry.is_general_purpose or bool(
        find_path_locale(member.path, entry, lambda _: frozenset(["en", f"en{member.suffix}"]))
    )


def _locate(location: str, cleanup: ExitStack, progress: Progress) -> Source:
    if location == "-":
        return _copy("standard input", sys.stdin.buffer, "", cleanup)
    if _URL.match(location):
        from paranorm.corpus.downloading import download

        copy = _temporary_file(cleanup)
        address = download(location, copy, progress)
        return replace(file_source(copy, PurePath(address.name)), place=str(address.parent))
    path = Path(location)
    if path.is_dir():
        raise SourceError(f"{path} is a folder: name the files in it")
    if not path.exists():
        raise SourceError(f"there is no file {path}")
    if path.is_file():
        return file_source(path, PurePath(path.name))
    with path.open("rb") as pipe:
        return _copy(path.name, pipe, str(path.parent), cleanup)


def _copy(name: str, stream: IO[bytes], place: str, cleanup: ExitStack) -> Source:
    path = _temporary_file(cleanup)
    with path.open("wb") as copy:
        shutil.copyfileobj(stream, copy)
    return replace(file_source(path, PurePath(name)), place=place)


def _temporary_file(cleanup: ExitStack) -> Path:
    return Path(cleanup.enter_context(TemporaryDirectory(prefix="paranorm-")), "copy")


def _zip_members(source: Source, cleanup: ExitStack) -> Iterator[Source]:
    stream = cleanup.enter_context(source.seekable())
    with reporting_damage(source.name):
        archive = cleanup.enter_context(zipfile.ZipFile(stream))
        if {"xl/workbook.xml", "xl/workbook.bin", "META-INF/manifest.xml"} & set(archive.namelist()):
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise SourceError(f"{source.name} unpacks to over {MAX_WORKBOOK_BYTES >> 30} GB: save it as CSV")
            yield source
            return
        for member in archive.infolist():
            if not member.is_dir() and not _HIDDEN.search(member.filename):
                path = PurePosixPath(source.place, source.name, member.filename.lstrip("/"))
                try:
                    archive.open(member).close()
                except RuntimeError:
                    raise SourceError(f"{source.name} is encrypted or packed in an unknown way: unpack it") from None
                yield Source(path.name, member.file_size, partial(archive.open, member), str(path.parent))


def _tar_members(source: Source, cleanup: ExitStack) -> Iterator[Source]:
    with source.open() as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            if member.isfile() and not _HIDDEN.search(member.name) and (content := archive.extractfile(member)):
                path = PurePosixPath(source.place, source.name, member.name.lstrip("/"))
                yield _copy(path.name, content, str(path.parent), cleanup)
