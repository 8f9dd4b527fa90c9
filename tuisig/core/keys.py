"""What a key of an experiment file is made of: its value type, its help and where it applies."""

import difflib
import re
import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

LARGEST_WEIGHT = 1_000_000
_SHORT = reprlib.Repr()
_SHORT.maxstring = 100  # so that a test shows whole, with its mistake


def spelling(word: Any) -> Any:
    """The one spelling of a key or choice: `Roth-Erev` is `roth_erev`, `signalling` is `signaling`."""
    if not isinstance(word, str):
        return word
    return re.sub(r"[\s\-–]+", "_", word.strip().lower()).replace("signalling", "signaling")


def suggestion(word: Any, known: Iterable[str]) -> str:
    nearest = difflib.get_close_matches(str(word), list(known), n=1)
    return f" Did you mean {nearest[0]}?" if nearest else ""


def as_list(value: Any) -> Any:
    """Lets one item stand for a list of one, and nothing for an empty list."""
    return () if value is None else (value,) if isinstance(value, str | dict) else value


def printable(text: str) -> str:
    """Users' text without the control characters that would steer a terminal."""
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " ", text).strip()


def _refuse_truth(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("true and false are not numbers")
    return value


NotTruth = BeforeValidator(_refuse_truth)
Text = Annotated[str, AfterValidator(printable)]
Choice = BeforeValidator(spelling)
Probability = Annotated[float, Field(ge=0, le=1), NotTruth]
Weight = Annotated[float, Field(ge=0, le=LARGEST_WEIGHT), NotTruth]
Balls = Annotated[float, Field(ge=1e-6, le=LARGEST_WEIGHT), NotTruth]


@dataclass(frozen=True)
class Need:
    """A condition on the other parameters, without which a key has no effect.

    Cases that do not meet it leave the key out. If it is `strict`, leaving the key out would mislead,
    so any value but the default is refused there.
    """

    met: Callable[[Any], bool]
    reason: str
    strict: bool = False


@dataclass(frozen=True)
class About:
    """All that validation, the edit form, the random stream and the manual know about a key."""

    help: str
    needs: tuple[Need, ...] = ()
    may_change: bool = False  # can be set by `changes` during a run
    in_stream: bool = True  # decides the random stream
    default: str = ""  # in words, where it depends on other keys


@dataclass(frozen=True)
class Default:
    """Words for the default of a key that a model takes over from a part, with a default of its own."""

    words: str


@dataclass(frozen=True)
class Needs:
    """More conditions on a key that a model takes over from a part. They are tested before its own."""

    needs: tuple[Need, ...]


class Conflict(Exception):
    """The value of `key` is fine by itself, but has no meaning beside the others."""

    def __init__(self, key: str, reason: str) -> None:
        super().__init__(reason)
        self.key = key


class Keys(BaseModel):
    """A set of keys, each annotated with an `About`."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    @cache
    def about(cls) -> dict[str, About]:
        found: dict[str, About] = {}
        for key, field in cls.model_fields.items():
            for note in field.metadata:
                if isinstance(note, About):
                    found[key] = note
                elif isinstance(note, Default):
                    found[key] = replace(found[key], default=note.words)
                elif isinstance(note, Needs):
                    found[key] = replace(found[key], needs=note.needs + found[key].needs)
        return found

    @classmethod
    def choices(cls, key: str) -> list[str]:
        """The words that a key takes, alone or in a list; none if it is not a choice."""
        schema = cls._schemas()[key]
        schema = schema.get("items", schema)
        return list(schema.get("enum", [schema["const"]] if "const" in schema else []))

    @classmethod
    def takes_whole_numbers(cls, key: str) -> bool:
        schema = cls._schemas().get(key, {})
        return any(branch.get("type") == "integer" for branch in schema.get("anyOf", [schema]))

    @classmethod
    def allowed(cls, key: str) -> str:
        """What a key takes, in words."""
        return _in_words(cls._schemas()[key])

    @classmethod
    @cache
    def _schemas(cls) -> dict[str, Any]:
        return dict(cls.model_json_schema()["properties"])


def complaint(keys: type[Keys], error: ValidationError) -> tuple[tuple[str | int, ...], str]:
    """The place of the first mistake, and what to say about it."""
    first = error.errors()[0]
    key, found = str(first["loc"][0]), first["input"]
    shown = "nothing" if found is None else str(found).lower() if isinstance(found, bool) else _SHORT.repr(found)
    # pydantic also names the branch of a union, which is no place in a file.
    place = tuple(part for part in first["loc"] if isinstance(part, int) or not ("[" in part or part == "str"))
    return place, f"must be {keys.allowed(key)}; found {shown}.{suggestion(spelling(found), keys.choices(key))}"


def _in_words(schema: dict[str, Any]) -> str:
    if "description" in schema:
        return str(schema["description"])
    if "anyOf" in schema:
        return ", or ".join(map(_in_words, schema["anyOf"]))
    if "enum" in schema:
        return "one of " + ", ".join(schema["enum"])
    if "const" in schema:
        return str(schema["const"])
    if schema["type"] == "array":
        return f"a list, each {_in_words(schema['items'])}"
    if schema["type"] == "boolean":
        return "true or false"
    if schema["type"] in ("string", "null"):
        return "text" if schema["type"] == "string" else "null"
    kind = "a whole number" if schema["type"] == "integer" else "a number"
    bounds = {"minimum": "from", "exclusiveMinimum": "above", "maximum": "to", "exclusiveMaximum": "to below"}
    return " ".join([kind, *(f"{word} {schema[bound]:_}" for bound, word in bounds.items() if bound in schema)])
