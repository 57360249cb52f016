"""Makes values from a schema, and spoils them."""

from copy import deepcopy

from tests.contract import schema

VERSIONS = ("protocol", "format")
TEXTS = ["", "a", "wall", "go", "30 ft", "1d6", "Ünï 爬", '"[{\\', "<b>", "0"]
ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 1.0, 2.0, 0.5, -0.0, 1001, 100_001, 1e9, 1e10, -1e10, 2**53, 10**30, 1e300),
    *("", "1", "true", "hard", "2.0", "x" * 2001, "😀" * 2000, [], {}, [0], ["a"] * 101, [[]], {"a": None}, {"a": 1}),
]


def resolved(rule):
    return resolved(schema("types")["$defs"][rule["$ref"].rpartition("/")[2]]) if "$ref" in rule else rule


def valid(rule, random, depth=0):
    """A value that keeps a schema. Bounds and whole floats come up often, and it thins out with depth."""
    rule = {} if rule is True else resolved(rule)
    some = random.randint(0, 2) if depth < 7 else 0
    match rule:
        case {"const": constant}:
            return constant
        case {"enum": choices}:
            return random.choice(choices)
        case {"anyOf": options}:
            return valid(random.choice(options), random, depth)
        case {"properties": members}:
            wanted = [key for key in members if key in rule.get("required", ()) or random.random() < 1.5 / (depth + 1)]
            return {key: 1 if key in VERSIONS else valid(members[key], random, depth + 1) for key in wanted}
        case {"type": "object"}:
            keys = [valid(rule.get("propertyNames", {"type": "string"}), random) for _ in range(some)]
            return {key: valid(rule.get("additionalProperties", True), random, depth + 1) for key in keys}
        case {"prefixItems": items}:
            return [valid(item, random, depth + 1) for item in items]
        case {"type": "array"}:
            return [valid(rule["items"], random, depth + 1) for _ in range(max(some, rule.get("minItems", 0)))]
        case {"type": "integer" | "number" as kind}:
            low, high = rule.get("minimum", -1e6), rule.get("maximum", 1e6)
            number = random.choice([low, high, min(high, max(low, random.uniform(-5, 50)))])
            return number if kind == "number" else random.choice([int(number), float(int(number))])
        case {"type": "string"}:
            return random.choice(TEXTS)[: rule.get("maxLength")]
        case {"type": "boolean"}:
            return random.random() < 0.5
        case {"type": "null"}:
            return None
    return deepcopy(random.choice(ODD_VALUES))


def _places(value):
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(member, dict | list):
            yield from _places(member)


def spoilt(document, random):
    """A copy with one value replaced, removed, or joined by a stranger. It may still be valid."""
    copy = deepcopy(document)
    holder, key = random.choice(list(_places(copy)))
    how = random.random()
    if how < 0.15:
        del holder[key]
    elif how < 0.25 and isinstance(holder, dict):
        holder["stranger"] = 1
    else:
        holder[key] = deepcopy(random.choice(ODD_VALUES))
    return copy
