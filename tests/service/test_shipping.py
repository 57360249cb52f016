"""What is handed out with an engine, with a stale one and with none; `make module`; and a release."""

import json
import os
import random
import shutil
from io import BytesIO
from zipfile import ZipFile

import pytest

from piton_engine.version import VERSION
from piton_service import built_engine, bundle
from piton_service.paths import MODULE
from piton_service.server.app import make_app
from piton_service.server.options import Options
from tests.process import KEY
from tools import module, release

GITHUB = {
    "GITHUB_SERVER_URL": "https://code.example",
    "GITHUB_REPOSITORY": "some/fork",
    "GITHUB_REF_NAME": f"v{VERSION}",
}
PRESENT = built_engine.sources()
each_state = pytest.mark.parametrize(
    ("state", "told"), [("current", ""), ("stale", "other rules"), ("missing", "no built-in engine")]
)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The module that is handed out: a copy, with a few small files for an up-to-date engine."""
    copy = shutil.copytree(MODULE, tmp_path / "module", ignore=lambda at, _: ["engine"] * (at == str(MODULE)))
    (copy / "engine/licences").mkdir(parents=True)
    (copy / "engine/licences/README.md").write_text("Who made what")
    (copy / built_engine.STAMP).write_text(json.dumps({"piton": built_engine.digest(PRESENT)}))
    monkeypatch.setattr(bundle, "MODULE", copy)
    return copy


@pytest.fixture
def engine(state, folder, monkeypatch):
    if state == "stale":
        monkeypatch.setattr(built_engine, "sources", lambda: PRESENT | {"piton_rules/play.py": b"# Since edited"})
    if state == "missing":
        (folder / built_engine.STAMP).unlink()


@pytest.fixture
def changelog(tmp_path, monkeypatch):
    path = tmp_path / "CHANGELOG.md"
    path.write_text(f"# Changelog\n\n## Unreleased\n\n## {VERSION}\n\n### Added\n\n- Ropes.\n\n## 0.0.1\n\n- Rock.\n")
    monkeypatch.setattr(release, "CHANGELOG", path)
    return path


def check_handed_out(names, manifest, has_engine):
    assert any(name.startswith("engine/") for name in names) == has_engine
    assert ("needs the Piton service" not in manifest["description"]) == has_engine
    assert ("flags" not in manifest) == has_engine
    assert {"LICENSE", "NOTICE.md", "scripts/engine/client.mjs"} <= set(names)


def check_zip(content, has_engine):
    with ZipFile(BytesIO(content)) as zipped:
        check_handed_out(zipped.namelist(), json.loads(zipped.read("module.json")), has_engine)


def test_the_stamp_covers_code_and_data_but_not_bytecode():
    assert {"piton_rules/play.py", "piton_engine/sheets/systems/dnd5e.toml"} <= PRESENT.keys()
    assert not [name for name in PRESENT if name.endswith((".pyc", ".pot"))]


@each_state
def test_a_package_has_only_an_up_to_date_engine_and_otherwise_says_so(piton, tmp_path, engine, told):
    code, output, _ = piton("package")
    assert (code, told in output, "needs the service" in output) == (0, True, bool(told))
    check_zip((tmp_path / "dist/module.zip").read_bytes(), not told)


@each_state
def test_an_install_does_the_same_and_never_keeps_an_older_engine(piton, tmp_path, engine, told):
    target = tmp_path / "Data/modules/piton"
    (target / "engine").mkdir(parents=True)
    (target / "engine/old.bin").write_text("")
    (target / "module.json").write_text('{"id": "piton"}')
    code, output, _ = piton("install", "--data-path", tmp_path)
    assert (code, told in output, "needs the service" in output) == (0, True, bool(told))
    names = [path.relative_to(target).as_posix() for path in target.rglob("*")]
    assert "engine/old.bin" not in names
    check_handed_out(names, json.loads((target / "module.json").read_bytes()), not told)


@each_state
async def test_so_does_the_services_zip(aiohttp_client, engine, told):
    client = await aiohttp_client(make_app(Options(KEY)))
    check_zip(await (await client.get("/module.zip")).read(), not told)


def test_the_zip_does_not_depend_on_file_times_modes_or_clutter(folder, tmp_path):
    first = module.build(tmp_path / "one").read_bytes()
    os.utime(folder / "lang/en.json", (1e9, 1e9))
    (folder / "scripts/piton.mjs").chmod(0o700)
    (folder / "icons/.DS_Store").write_text("")
    assert module.build(tmp_path / "two").read_bytes() == first


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda at: (at / "engine/big.bin").write_bytes(random.Random(1).randbytes(10**7)), "10,000,000 at most"),
        (lambda at: (at / "styles/cards.css").unlink(), "lacks styles/cards.css"),
        (lambda at: (at / "lang/en.json").unlink(), "lacks lang/en.json"),
        (lambda at: (at / "engine/licences/README.md").unlink(), "lacks engine/licences"),
        (lambda at: (at / built_engine.STAMP).write_text('{"piton": "older"}'), "other rules"),
        (lambda at: (at / "module.json").write_text(bundle.manifest(version="9.9")), "version 9.9"),
    ],
)
def test_an_unfit_module_fails_the_build_and_leaves_no_zip(folder, tmp_path, spoil, reason):
    written = module.build(tmp_path / "dist")
    spoil(folder)
    with pytest.raises(SystemExit, match=reason):
        module.build(tmp_path / "dist")
    assert not written.exists()


def test_a_release_points_at_the_repository_that_made_it(folder, changelog, tmp_path):
    out = tmp_path / "dist"
    release.build(GITHUB, out)
    text = (out / "module.json").read_bytes()
    manifest = json.loads(text)
    assert manifest["version"] == VERSION
    assert manifest["manifest"] == "https://code.example/some/fork/releases/latest/download/module.json"
    assert manifest["download"] == f"https://code.example/some/fork/releases/download/v{VERSION}/module.zip"
    with ZipFile(out / "module.zip") as zipped:
        assert zipped.read("module.json") == text == (out / "site/module.json").read_bytes()
    notes = (out / "notes.md").read_text()
    assert (manifest["manifest"] in notes, "Ropes." in notes, "Rock." in notes) == (True, True, False)


@pytest.mark.parametrize(
    ("changed", "reason"),
    [
        ({"GITHUB_REF_NAME": "v99.0.0"}, f"must be v{VERSION}"),
        ({"GITHUB_REF_NAME": "main"}, f"must be v{VERSION}"),
        ({"GITHUB_REPOSITORY": ""}, "not set: GITHUB_REPOSITORY"),
    ],
)
def test_a_release_with_the_wrong_tag_or_no_repository_writes_nothing(changelog, tmp_path, changed, reason):
    with pytest.raises(SystemExit, match=reason):
        release.build(GITHUB | changed, tmp_path / "dist")
    assert not (tmp_path / "dist").exists()


def test_changes_that_are_still_unreleased_stop_a_release(changelog, tmp_path):
    changelog.write_text(changelog.read_text().replace("## Unreleased\n", "## Unreleased\n\n- Ice.\n"))
    with pytest.raises(SystemExit, match='begins with "Unreleased"'):
        release.build(GITHUB, tmp_path / "dist")
