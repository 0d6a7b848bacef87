"""Zip files whose bytes depend on nothing but their members' names and contents."""

import io
import zipfile
import zlib
from collections.abc import Mapping


def pack(files: Mapping[str, bytes], level: int | None = None) -> bytes:
    """Write a zip file. ``level`` is zlib's, from 1, the fastest, to 9, the smallest."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)  # dated 1980
            member.create_system, member.external_attr = 3, 0o100644 << 16  # as on Unix
            archive.writestr(member, data, zipfile.ZIP_DEFLATED, level)
    return packed.getvalue()


def unpack(data: bytes) -> dict[str, bytes]:
    """Read a zip file's members, in their order. A damaged file has none."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        return {}
