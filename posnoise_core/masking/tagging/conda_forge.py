"""Fetch one pinned package from conda-forge, with no conda installed."""

import asyncio
import hashlib
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from posnoise_core.paths import cache_folder

# The downloader is slow to import, and most starts find their package there.
if TYPE_CHECKING:
    from rattler import RepoDataRecord

Progress = Callable[[float], None]

_STALL_SECONDS = 120.0


class FetchError(Exception):
    pass


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    sha256: str
    channel: str = "conda-forge"

    @property
    def folder(self) -> Path:
        """Where the package is unpacked. The folder exists only once it is complete."""
        return cache_folder() / f"{self.name}-{self.version}"


def fetch(package: Package, progress: Progress = lambda share: None) -> Path:
    """Return the package's `site-packages` folder, downloading it on first use."""
    if not package.folder.is_dir():
        from filelock import FileLock

        try:
            package.folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{package.folder}.lock"):
                if not package.folder.is_dir():
                    _install(package, progress)
        except Exception as error:  # rattler's exceptions share no narrower base
            raise FetchError(" ".join(str(error).split()) or "the connection stalled") from error
    return package.folder / "site-packages"


def _install(package: Package, progress: Progress) -> None:
    from rattler import Client, package_streaming

    staging = Path(f"{package.folder}.partial")
    shutil.rmtree(staging, ignore_errors=True)  # left by a process that was killed
    staging.mkdir()
    try:
        archive = asyncio.run(_download(package, staging, progress))
        with archive.open("rb") as stream:
            if hashlib.file_digest(stream, "sha256").hexdigest() != package.sha256:
                raise FetchError("the download does not match its checksum")
        asyncio.run(
            package_streaming.download_and_extract(Client(), archive.as_uri(), staging / "unpacked")
        )
        (staging / "unpacked").rename(package.folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


async def _download(package: Package, staging: Path, progress: Progress) -> Path:
    from rattler import Client, package_streaming

    record = await asyncio.wait_for(_find(package, staging), _STALL_SECONDS)
    archive = staging / record.file_name
    with archive.open("wb") as stream:
        transfer = asyncio.create_task(
            package_streaming.download_to_writer(Client(), record.url, stream)
        )
        received, last_growth = 0, time.monotonic()
        while not transfer.done():
            await asyncio.wait([transfer], timeout=0.25)
            if stream.tell() > received:
                received, last_growth = stream.tell(), time.monotonic()
            elif time.monotonic() - last_growth > _STALL_SECONDS:
                raise TimeoutError
            progress(min(1.0, received / (record.size or 1)))
        transfer.result()
    return archive


async def _find(package: Package, staging: Path) -> "RepoDataRecord":
    from rattler import Gateway

    by_source = await Gateway(cache_dir=staging / "index").query(
        [package.channel], ["noarch"], [f"{package.name} =={package.version}"], recursive=False
    )
    for records in by_source:
        for record in records:
            if record.sha256 and record.sha256.hex() == package.sha256:
                return record
    raise FetchError(f"the channel has no {package.name} {package.version} with the known checksum")
