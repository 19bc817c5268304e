"""A pytest plugin. Its fixture `reference_images` does what `tempera check` does."""
import os
import re
from ctypes import POINTER, byref, c_bool, c_char_p, c_uint8, c_uint64, c_void_p, pointer
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest
from numpy.typing import ArrayLike, NDArray

from ._library import Sized, call, image_of, library
from .scene import Scene


class _Tolerance(Sized):
    _fields_ = [("channel", c_uint8), ("pixels", c_uint64)]


class _CheckerDef(Sized):
    _fields_ = [("tolerance", POINTER(_Tolerance)), ("update", c_bool), ("report_folder", c_char_p)]


class _CheckDef(Sized):
    _fields_ = [("name", c_char_p), ("scene", c_void_p), ("folder", c_char_p), ("against", c_char_p)]


def _rgba(picture: ArrayLike) -> NDArray[np.uint8]:
    """Grey, RGB or RGBA: whole numbers up to 255, or else fractions up to 1."""
    given = np.atleast_3d(np.asarray(picture))
    levels = given if given.dtype.kind in "iu" else np.round(given * 255.0)
    if np.ndim(picture) not in (2, 3) or given.shape[2] not in (1, 3, 4):
        raise ValueError(f"a picture is height x width, with 1, 3 or 4 channels; not {np.shape(picture)}")
    if not ((levels >= 0) & (levels <= 255)).all():
        raise ValueError("a picture holds whole numbers from 0 to 255, or fractions from 0 to 1")
    pixels = np.full((*given.shape[:2], 4), 255, np.uint8)
    pixels[..., :max(given.shape[2], 3)] = levels
    return pixels


def _folder_name(name: str) -> str:
    """Names that differ, as parametrized tests' do, keep different folders."""
    plain = re.sub(r"[^\w-]", "_", name)[:100]
    return plain if plain == name else f"{plain}-{sha256(name.encode()).hexdigest()[:8]}"


class ReferenceImages:
    """Call it with a scene or a picture. References lie beside the test, in references/FILE/TEST/NAME/."""

    def __init__(self, request: pytest.FixtureRequest, scratch: Path):
        self._scratch = scratch
        self._place = Path(request.path.stem, _folder_name(request.node.nodeid.partition("::")[2]))
        self._references = request.path.parent / "references"
        self._update = request.config.getoption("tempera_update")
        self._reports = request.config.invocation_params.dir / request.config.getoption("tempera_report")
        self._calls = 0

    def __call__(self, subject: Scene | ArrayLike, name: str | None = None, *, max_channel: int = 0,
                 max_pixels: int = 0) -> None:
        __tracebackhide__ = True
        if max_channel < 0 or max_pixels < 0:  # ctypes would wrap it round, and anything would match.
            raise ValueError("a tolerance cannot be negative")
        self._calls += 1
        place = self._place / _folder_name(name or str(self._calls))
        check = _CheckDef(name=os.fsencode(place.name), against=os.fsencode(self._references / place))
        if isinstance(subject, Scene):
            check.scene = subject._handles.scene
        else:
            pixels, folder = _rgba(subject), self._scratch / place.name
            folder.mkdir(exist_ok=True)
            call(lambda report: int(library.tempera_image_write_png(byref(image_of(pixels)),
                                                                    os.fsencode(folder / "picture.png"), report)))
            check.folder = os.fsencode(folder)
        tolerance = _Tolerance(channel=min(max_channel, 255), pixels=max_pixels)
        summary = _compare(_CheckerDef(tolerance=pointer(tolerance), update=self._update,
                                       report_folder=os.fsencode(self._reports / place)), check, subject)
        if summary:
            pytest.fail(f"{summary}\nsee {self._reports / place / 'index.html'}, and accept with --tempera-update")


def _compare(definition: _CheckerDef, check: _CheckDef, subject: object) -> str:
    """What differs, or nothing."""
    summaries = []

    # It holds on to the subject, which must outlive a check that Ctrl-C leaves running.
    def run(report: c_void_p, borrowed: object = subject) -> int:
        checker, matches, summary = c_void_p(), c_bool(), c_char_p()
        status = library.tempera_checker_create(byref(definition), byref(checker), report)
        if not status:
            status = library.tempera_checker_run(checker, byref(check), byref(matches), byref(summary), report)
            summaries.append("" if matches or not summary.value else summary.value.decode(errors="replace"))
            status = library.tempera_checker_write_reports(checker, report) or status
        library.tempera_checker_destroy(checker)
        return int(status)

    call(run)
    return summaries[0]


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("tempera")
    group.addoption("--tempera-update", action="store_true", help="make the reference images match")
    group.addoption("--tempera-report", default="tempera-report", metavar="DIR", help="where differences are shown")


@pytest.fixture
def reference_images(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> ReferenceImages:
    """Compares a scene or an array with its reference images."""
    return ReferenceImages(request, tmp_path_factory.mktemp("tempera"))
