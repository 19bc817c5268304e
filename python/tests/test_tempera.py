"""Run against the installed package: see tools/check-python.sh."""
import os
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import tempera
from tempera import Shape

pytest_plugins = ["pytester"]

RED, WHITE = [255, 0, 0, 255], [255, 255, 255, 255]
DOT = {"size": [40, 20], "frames": 3, "vars": {"ink": "blue", "place": [0, 0]},
       "overlay": [{"rect": {"at": ["xs[frame][0] + place.x", 10], "size": 4, "fill": "ink"}}]}


def dot():
    return tempera.Scene(DOT, vars={"ink": "red", "place": np.array([2, 0])},
                         data={"xs": np.array([[8, 18, 28], [0, 0, 0]], np.int16).T})


def test_arrays_go_in_and_frames_come_out():
    scene = dot()
    assert (len(scene), scene.size, scene.fps) == (3, (40, 20), 30)
    assert [np.flatnonzero((frame[10] == RED).all(axis=1)).tolist() for frame in scene] == [
        [8, 9, 10, 11], [18, 19, 20, 21], [28, 29, 30, 31]]
    assert scene[-1].shape == (20, 40, 4) and scene[-1][0, 0].tolist() == WHITE
    with pytest.raises(IndexError):
        scene[3]


def test_a_masked_value_is_a_gap_and_a_complex_one_is_refused():
    scene = {"size": [1, 1], "background": "if(max(a) == 1, white, black)"}
    assert tempera.Scene(scene, data={"a": np.ma.array([1, 9], mask=[False, True])})[0].min() == 255
    with pytest.raises(TypeError, match="complex"):
        tempera.Scene(scene, data={"a": [1j]})


def test_files_are_those_of_the_program(tmp_path):
    path = tmp_path / "é scene.yaml"
    path.write_text("{size: [30, 30], frames: 6, world: [cube: {rotate: {y: 20 * frame}}]}")
    tempera.Scene(path).render(tmp_path / "ours.gif", frames=range(1, 6, 2))
    subprocess.run(["tempera", "render", path, "--frames", "1-5", "--every", "2", "-o", tmp_path / "its.gif"],
                   check=True)
    assert (tmp_path / "ours.gif").read_bytes() == (tmp_path / "its.gif").read_bytes()


def test_an_error_has_the_message_and_its_place(tmp_path):
    path = tmp_path / "bad.yaml"
    path.write_text("overlay:\n  - circle: {radus: 3}\n")
    with pytest.raises(tempera.Error, match="did you mean 'radius'") as caught:
        tempera.Scene(path)
    assert (caught.value.file, caught.value.line, caught.value.column) == (str(path), 2, 14)


def test_a_cube_figure_is_the_programs(tmp_path):
    tempera.cube("R U", view="net", size=64).render(tmp_path / "ours.png")
    subprocess.run(["tempera", "cube", "R U", "--view", "net", "--size", "64", "-o", tmp_path / "its.png"], check=True)
    assert (tmp_path / "ours.png").read_bytes() == (tmp_path / "its.png").read_bytes()
    assert len(tempera.cube("R", animated=True)) > 1


def test_a_notebook_gets_a_picture_or_a_player():
    still = tempera.cube(size=32)
    assert still._repr_png_().startswith(b"\x89PNG") and still._repr_html_() is None
    assert dot()._repr_png_() is None and "&lt;script" in dot()._repr_html_()


def test_a_small_player_has_room_for_its_controls():
    assert "aspect-ratio: 600 / 144;" in tempera.cube("R", size=32, animated=True)._repr_html_()


def test_collisions():
    ball = Shape("circle", at=(0, 0), radius=5, velocity=(10, 0))
    wall = Shape("polygon", points=[(20, -9), (30, 0), (20, 9)])
    assert tempera.contact(ball, wall) == tempera.Contact(False, 15, 0, (1, 0), ((5, 0), (20, 0)), [])
    assert tempera.sweep(ball, wall, 2) == tempera.Collision(1.5, (20, 0), (1, 0))
    assert tempera.sweep(ball, wall) is None
    with pytest.raises(tempera.Error, match="radius is negative"):
        tempera.contact(ball, Shape("capsule", radius=-1))


def test_ctrl_c_from_another_thread_stops_a_render_and_leaves_no_draft(tmp_path):
    def interrupt_once_started():
        while not any(tmp_path.iterdir()):
            pass
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background jobs start with it ignored.
    endless = tempera.Scene({"size": [64, 64], "frames": 900000, "overlay": [{"circle": {"at": ["frame % 64", 9]}}]})
    threading.Thread(target=interrupt_once_started).start()
    with pytest.raises(KeyboardInterrupt):
        endless.render(tmp_path / "film.gif")
    assert not any(tmp_path.iterdir())


def test_the_fixture_fails_on_a_difference_until_it_is_accepted(pytester, monkeypatch):
    pytester.makepyfile(test_it="""
        import os, numpy, pytest, tempera

        def test_pictures(reference_images):
            reference_images(numpy.full((4, 6), float(os.environ["LEVEL"])), max_channel=3)
            reference_images(tempera.cube(size=16), "cube")
            with pytest.raises(ValueError, match="negative"):
                reference_images([[0]], max_channel=-1)
    """)

    def status(level, *flags):
        monkeypatch.setenv("LEVEL", level)
        return pytester.run(sys.executable, "-m", "pytest", *flags).ret

    assert [status("0.5"), status("0.5", "--tempera-update"), status("0.51"), status("0.6")] == [1, 0, 0, 1]
    assert (pytester.path / "references/test_it/test_pictures/cube/frame_0000.png").exists()
    assert "picture.png" in (pytester.path / "tempera-report/test_it/test_pictures/1/index.html").read_text()
