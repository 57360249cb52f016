"""`piton install` and `piton package`."""

import json
from pathlib import Path
from zipfile import ZipFile

import platformdirs
import pytest

from piton_engine.version import VERSION
from piton_service import bundle, foundry_folder


@pytest.fixture
def foundry(tmp_path, monkeypatch):
    """A data folder in Linux's usual place, under a scratch home, with a world and another module."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.delenv("FOUNDRY_VTT_DATA_PATH", raising=False)
    root = platformdirs.user_data_path("FoundryVTT")
    write(root / "Data/worlds/ours/world.json", "{}")
    write(root / "Data/modules/other/module.json", "{}")
    return root


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_update_replaces_the_module_and_touches_nothing_else(piton, foundry):
    others = contents(foundry)
    write(foundry / "Data/modules/piton/module.json", '{"id": "piton", "version": "0.0.1"}')
    write(foundry / "Data/modules/piton/scripts/retired.mjs", "")
    code, output, _ = piton("install")
    assert (code, "in place of 0.0.1" in output) == (0, True)
    assert contents(foundry) == others | {f"Data/modules/piton/{name}": data for name, data in bundle.files().items()}


@pytest.mark.parametrize("form", ["{}", "{}/Data", "{}/Data/modules/", ' "{}" '])
def test_the_data_path_however_it_is_given(piton, tmp_path, form):
    root = tmp_path / "Mes données"
    (root / "Data").mkdir(parents=True)
    assert piton("install", "--data-path", form.format(root))[0] == 0
    assert (root / "Data/modules/piton/module.json").exists()


def test_a_data_folder_that_was_moved_is_followed(piton, foundry, tmp_path):
    (tmp_path / "moved/Data").mkdir(parents=True)
    write(foundry / "Config/options.json", "\ufeff" + json.dumps({"dataPath": str(tmp_path / "moved")}))
    piton("install")
    assert [path.parts[-4] for path in tmp_path.rglob("modules/piton")] == ["moved"]


def test_a_folder_that_is_not_foundrys_is_refused(piton, tmp_path, monkeypatch):
    monkeypatch.setattr(foundry_folder, "usual_places", lambda: [tmp_path])
    assert [piton("install", "--data-path", tmp_path)[0], piton("install")[0]] == [2, 1]
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("name", ["notes.txt", ".git/HEAD"])
def test_somebody_elses_folder_is_left_alone(piton, foundry, name):
    write(foundry / "Data/modules/piton" / name, "mine")
    before = contents(foundry)
    assert piton("install")[0] == 1
    assert contents(foundry) == before


def test_a_failed_update_leaves_the_old_module(piton, foundry, monkeypatch):
    write(foundry / "Data/modules/piton/module.json", '{"id": "piton"}')
    before, rename = contents(foundry), Path.rename

    def locked(path, target):
        if path.name == "new":
            raise PermissionError(13, "In use")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", locked)
    code, _, error = piton("install")
    assert (code, "In use" in error, contents(foundry)) == (1, True, before)


def test_a_package_for_a_release(piton, tmp_path):
    assert piton("package", "--url", "https://files.example/v1")[0] == 0
    manifest = (tmp_path / "dist/module.json").read_bytes()
    with ZipFile(tmp_path / "dist/module.zip") as archive:
        assert archive.read("module.json") == manifest
    assert json.loads(manifest)["download"] == "https://files.example/v1/module.zip"
    assert json.loads(manifest)["version"] == VERSION
