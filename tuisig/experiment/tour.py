"""`tour:`, the scenes that `tuisig demo` plays and `tuisig record` records."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from tuisig.core.expressions import EXAMPLE, Expression
from tuisig.core.keys import About, Choice, Keys, NotTruth, Text, as_list
from tuisig.core.parameters import MOST_STEPS
from tuisig.experiment.part import Blame, SetupPart, validate

if TYPE_CHECKING:
    from tuisig.experiment.experiment import Experiment

LONGEST_CAPTION = 300
AS_BEFORE = "as in the scene before"


def _as_text(value: Any) -> Any:
    """A name may look like a number."""
    return str(value) if type(value) in (int, float) else value


Name = Annotated[Text | None, BeforeValidator(_as_text), Field(description="a name or a number")]
Switch = Annotated[bool, Field(description="true or false")]


class Scene(Keys):
    caption: Annotated[
        Text,
        Field(max_length=LONGEST_CAPTION, description=f"text of at most {LONGEST_CAPTION} characters"),
        About("What the audience reads."),
    ] = ""
    to: Annotated[
        Annotated[int, Field(ge=0, le=MOST_STEPS), NotTruth] | Annotated[Literal["end"], Choice] | None,
        Field(description="a step such as 20_000, or end"),
        About("The step that the scene ends on.", default="the run stands still"),
    ] = None
    seconds: Annotated[
        Annotated[float, Field(gt=0, le=600), NotTruth] | None,
        Field(description="a number above 0, to 600"),
        About("How long the scene lasts.", default="time to read the caption"),
    ] = None
    panel: Annotated[Name, About("The panel to point out.", default="none")] = None
    zoom: Annotated[Switch, About("Gives that panel the whole screen.")] = False
    wait: Annotated[Switch, About("Waits for a key at the scene's end. A recording goes on.")] = False
    agent: Annotated[Name, About("The agent whose urns or matrices are shown.", default=AS_BEFORE)] = None
    case: Annotated[Name, About("The case to show. Another case starts from step 0.", default=AS_BEFORE)] = None
    run: Annotated[
        Annotated[int, Field(ge=0, le=2**32 - 1), NotTruth] | None,
        Field(description="a whole number from 0"),
        About("The run to show. Another run starts from step 0.", default=AS_BEFORE),
    ] = None
    versus: Annotated[
        Name, About("A case to show beside it, until `versus: null` or another `case`.", default=AS_BEFORE)
    ] = None
    shows: Annotated[
        tuple[Annotated[str, AfterValidator(lambda text: Expression(text).text)], ...],
        BeforeValidator(as_list),
        Field(description=f"{EXAMPLE}, or a list of them"),
        About("What must hold at the scene's end, so that its caption stays true. `versus.NAME` reads the other case."),
    ] = ()


class Toured(SetupPart):
    tour: Annotated[
        tuple[dict[str, Any], ...],
        BeforeValidator(as_list),
        Field(description="a list of scenes, such as [{caption: TEXT, to: STEP}]"),
        About("Scenes for `tuisig demo` and `tuisig record`. They have no effect on a batch."),
    ] = ()

    def scenes(self, blame: Blame) -> list[Scene]:
        return [_scene(index, written, blame) for index, written in enumerate(self.tour)]

    def check_against(self, experiment: "Experiment", blame: Blame) -> None:
        """Whether the scenes fit the cases is checked only when they are played: `--set` must not stop a batch."""
        super().check_against(experiment, blame)
        self.scenes(blame)


def _scene(index: int, written: dict[str, Any], blame: Blame) -> Scene:
    known = Scene.about()
    for key in written:
        if key not in known:
            keys = f"Its keys are {', '.join(known)}; settings to compare go under cases or sweep."
            raise blame(("tour", index, key), f"a scene has no such key. {keys}")
    scene = validate(Scene, written, lambda place, message: blame(("tour", index, place[0]), message))
    if scene.zoom and scene.panel is None:
        raise blame(("tour", index, "zoom"), "needs a panel, such as panel: trends.")
    return scene
