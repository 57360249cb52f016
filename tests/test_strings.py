"""Every string that the module asks for is in its language file, and the file holds no other."""

import json
import re

from piton_service.paths import MODULE, WEB

LITERAL = r'"([^"\n]*)"|`((?:\$\{.*?\}|[^`\n])*)`'
PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}
SAMPLE = (MODULE / "sample/scene.json").read_text(encoding="utf-8")
SCRIPTS = "\n".join(
    path.read_text(encoding="utf-8") for path in [*MODULE.glob("scripts/**/*.mjs"), *WEB.glob("home/*.mjs")]
)
TYPES = "".join(
    path.read_text(encoding="utf-8")
    for path in (MODULE / "types/ledger.d.ts", MODULE.parent / "schemas/types.schema.json")
)


def flat(node, prefix=""):
    """Each key. The plural forms of one string count as that string."""
    for name, value in node.items():
        group = isinstance(value, dict) and not ("other" in value and value.keys() <= PLURAL_FORMS)
        yield from flat(value, f"{prefix}{name}.") if group else [prefix + name]


KEYS = set(flat(json.loads((MODULE / "lang/en.json").read_bytes())["PITON"]))


def first_argument(start):
    """The strings in a call's first argument, which begins at this place in the scripts."""
    depth = 0
    for piece in re.compile(rf"{LITERAL}|[(),]").finditer(SCRIPTS, start):
        depth += {"(": 1, ")": -1}.get(piece[0], 0)
        if depth < 0 or (depth == 0 and piece[0] == ","):
            return
        yield piece[1] or piece[2] or ""


def asked_for():
    """Each key in the scripts. One that is put together as the module runs keeps its `${...}`."""
    calls = re.finditer(r"\b(?:t|plural)\(", SCRIPTS)
    keys = {text for call in calls for text in first_argument(call.end()) if text[:1].isupper()}
    keys |= set(re.findall(r'["`]PITON\.([A-Z][^"`]*)', SCRIPTS + SAMPLE))
    for menu in re.findall(r'registerMenu\(\s*"\w+",\s*"([\w.]+)"', SCRIPTS):
        keys |= {f"{menu}.{part}" for part in ("Name", "Label", "Hint")}
    for prefix in re.findall(r"LOCALIZATION_PREFIXES = \[`PITON\.(.*?)`", SCRIPTS):
        keys = keys - {prefix} | {f"{prefix}.FIELDS.${{field}}.{part}" for part in ("label", "hint")}
    return keys


def covered_by(asked):
    """The file's keys that fit. Each part that is filled in must be a quoted word or a name somewhere in the code."""
    pattern = r"([^.]+)".join(map(re.escape, re.split(r"\$\{.*?\}", asked)))
    found = filter(None, (re.fullmatch(pattern, key) for key in KEYS))
    return {match[0] for match in found if all(map(is_named, match.groups()))}


def is_named(word):
    return re.search(rf'"{word}"|\b{word}[:(]', SCRIPTS + TYPES)


def test_every_string_that_is_asked_for_exists():
    assert sorted(key for key in asked_for() if not covered_by(key)) == []


def test_every_string_is_asked_for():
    assert sorted(KEYS.difference(*map(covered_by, asked_for()))) == []


def test_every_stylesheet_and_behaviour_is_in_the_manifest_with_its_name():
    manifest = json.loads((MODULE / "module.json").read_bytes())
    names = json.loads((MODULE / "lang/en.json").read_bytes())["TYPES"]
    assert {MODULE / style["src"] for style in manifest["styles"]} == set(MODULE.glob("styles/*.css"))
    for group in (names, names["HINTS"]):
        assert group["RegionBehavior"]["piton"].keys() == manifest["documentTypes"]["RegionBehavior"].keys()
