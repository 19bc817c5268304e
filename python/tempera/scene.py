"""Scenes, and cube figures, which are scenes too."""
import html
import json
import operator
import os
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from ctypes import byref, c_int32, c_size_t, c_void_p
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._library import Array, CubeFigure, FilePath, Progress, RenderDef, SceneDef, call, image_of, library, strings


def _plain(value: Any) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if not hasattr(value, "tolist"):
        raise TypeError(f"a scene cannot hold a {type(value).__name__}; use a list")
    return value.tolist()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=_plain)


def _numbers(array: ArrayLike) -> NDArray[np.float64]:
    """Masked values become gaps."""
    if np.iscomplexobj(array):
        raise TypeError("data cannot be complex; pass its .real and .imag")
    if isinstance(array, np.ma.MaskedArray):
        array = np.where(array.mask, np.nan, array.data)
    return np.asarray(array, np.float64, order="C")


def _typed(value: object) -> str:
    """As it would be typed on the command line."""
    return os.fspath(value) if isinstance(value, (str, os.PathLike)) else _json(value)


class _Handles:
    """A loaded scene and its workspace. A call that outlives Ctrl-C keeps them alive."""

    def __init__(self) -> None:
        self.scene, self.workspace, self.lock = c_void_p(), c_void_p(), threading.Lock()
        self.library = library  # Which may be gone from the module by the time Python exits.

    def __del__(self) -> None:
        self.library.tempera_workspace_destroy(self.workspace)
        self.library.tempera_scene_destroy(self.scene)

    def draw(self, frame: int, pixels: NDArray[np.uint8], report: c_void_p) -> int:
        with self.lock:
            status = 0 if self.workspace else library.tempera_workspace_create(self.scene, byref(self.workspace))
            return status or int(library.tempera_workspace_draw(self.workspace, c_int32(frame),
                                                                byref(image_of(pixels)), report))


class Scene:
    """A scene file, or a dict of the same keys. It is a sequence of frames, each of height x width x RGBA.

    `vars` replace the scene's own, as `--set` does. Each of `data` is an array of numbers that expressions can name.
    """

    def __init__(self, source: FilePath | Mapping[str, Any], *, vars: Mapping[str, object] | None = None,
                 data: Mapping[str, ArrayLike] | None = None, include: Sequence[FilePath] = (), scale: float = 1,
                 dpi: float | None = None, crop: bool = False):
        settings = strings(f"{name}={_typed(value)}" for name, value in (vars or {}).items())
        numbers = {name: _numbers(array) for name, array in (data or {}).items()}
        arrays = (Array * len(numbers))(*(
            Array(name=name.encode(), numbers=array.ctypes.data, shape=(c_size_t * array.ndim)(*array.shape),
                  dimension_count=array.ndim) for name, array in numbers.items()))
        definition = SceneDef(settings=settings, setting_count=len(settings), includes=strings(include),
                              include_count=len(include), scale=scale, dpi=dpi or 0, crop=crop, arrays=arrays,
                              array_count=len(arrays))
        definition.borrowed = numbers
        if isinstance(source, Mapping):
            definition.path, definition.text = b"<scene>.json", _json(dict(source)).encode()
        else:
            definition.path = os.fsencode(source)
        self._load(library.tempera_scene_load, definition)

    def _load(self, function: Any, definition: SceneDef | CubeFigure) -> None:
        self._handles = handles = _Handles()
        call(lambda report: int(function(byref(definition), byref(handles.scene), report)))

    @property
    def size(self) -> tuple[int, int]:
        """Width and height, in pixels."""
        return library.tempera_scene_width(self._handles.scene), library.tempera_scene_height(self._handles.scene)

    @property
    def fps(self) -> float:
        return float(library.tempera_scene_fps(self._handles.scene))

    def __len__(self) -> int:
        return int(library.tempera_scene_frame_count(self._handles.scene))

    def __getitem__(self, frame: int) -> NDArray[np.uint8]:
        number = range(len(self))[operator.index(frame)]
        pixels = np.empty((self.size[1], self.size[0], 4), np.uint8)
        call(lambda report: self._handles.draw(number, pixels, report))
        return pixels

    def __iter__(self) -> Iterator[NDArray[np.uint8]]:
        return (self[frame] for frame in range(len(self)))

    def render(self, *outputs: FilePath, frames: int | range | None = None, contact_sheet: FilePath | None = None,
               small: bool = False, quality: int = 92, plays: int = 0, end_pause: float = 0, jobs: int = 0) -> None:
        """Writes files as `tempera render -o` does. Zero `plays` is for ever, and zero `jobs` one for each core."""
        cancelled = threading.Event()
        definition = RenderDef(outputs=strings(outputs), output_count=len(outputs), small_files=small, quality=quality,
                               contact_sheet=os.fsencode(contact_sheet) if contact_sheet else None, plays=plays,
                               end_pause=end_pause, threads=jobs,
                               on_progress=Progress(lambda *_: not cancelled.is_set()))
        if frames is not None:
            chosen = frames if isinstance(frames, range) else range(range(len(self))[frames], len(self))[:1]
            if not chosen or chosen.step < 0:
                raise ValueError("frames must be a rising range that is not empty")
            definition.first_frame, definition.frame_count = chosen[0], chosen[-1] - chosen[0] + 1
            definition.frame_step = chosen.step if chosen.step > 1 else 0
        call(lambda report: int(library.tempera_render(self._handles.scene, byref(definition), None, report)),
             cancelled.set)

    def _file(self, name: str) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            self.render(Path(folder, name))
            return Path(folder, name).read_bytes()

    def _repr_png_(self) -> bytes | None:
        return self._file("still.png") if len(self) == 1 else None

    def _repr_html_(self) -> str | None:
        if len(self) == 1:
            return None
        # The player's margins and controls, and the least width at which those stand in one row.
        width, height = max(self.size[0] + 32, 600), self.size[1] + 112
        return (f'<iframe sandbox="allow-scripts" srcdoc="{html.escape(self._file("player.html").decode())}" '
                f'style="border: 0; width: {width}px; max-width: 100%; aspect-ratio: {width} / {height}; '
                f'min-height: {min(height, 360)}px"></iframe>')


def cube(moves: str = "", *, animated: bool = False, **options: object) -> Scene:
    """A cube figure. The options are the flags of `tempera cube`, with _ for -."""
    pairs = [("moves", moves)] * bool(moves) + [(name.replace("_", "-"), _typed(value))
                                                for name, value in options.items()]
    figure = Scene.__new__(Scene)
    figure._load(library.tempera_cube_figure_load,
                 CubeFigure(options=strings(word for pair in pairs for word in pair), option_count=len(pairs),
                            animated=animated))
    return figure
