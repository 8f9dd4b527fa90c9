"""What a model tells the live view. It names its subclass in `Model.view`, and overrides only what it needs."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from tuisig.analysis.wording import short
from tuisig.core.case import Case
from tuisig.core.model import Model
from tuisig.core.parameters import Parameters
from tuisig.core.snapshot import Snapshot
from tuisig.population.parameters import Population
from tuisig.rules.keys import Learning
from tuisig.tui.engine.history import History
from tuisig.tui.panels.base import Panel
from tuisig.tui.panels.layout import Row
from tuisig.tui.panels.measures import MeasuresPanel
from tuisig.tui.panels.trends import Trend, TrendsPanel

if TYPE_CHECKING:
    from tuisig.core.simulation import Simulation  # which imports numba


def view_of(case: Case) -> "View":
    from tuisig.tui.view_of_agents import PopulationView  # which imports this module

    default = PopulationView if isinstance(case.parameters, Population) else View
    kind: type[View] = case.model.part("view") or default
    return kind(case.parameters)


def all_panels(models: Iterable[Model]) -> list[type[Panel]]:
    """Every panel that these models' views can show, for the manual."""
    for model in models:
        model.part("view")
    found, kinds = [], Panel.__subclasses__()
    while kinds:
        kind = kinds.pop()
        kinds += kind.__subclasses__()
        if (
            hasattr(kind, "NAME")
            and kind.__doc__
            and kind.__module__.startswith(("tuisig.tui.panels", "tuisig.models"))
        ):
            found.append(kind)
    return sorted(found, key=lambda kind: (kind.__module__.startswith("tuisig.models"), kind.__module__, kind.NAME))


class View:
    """It holds no state, and its module must not import numba: the screen is laid out before the engine loads."""

    stops: ClassVar[dict[str, str]] = {}  # for each value of `stop`, what has happened when it fires
    first_keys: ClassVar[tuple[str, ...]] = ()  # of `main_keys`, after those of a learning rule

    def __init__(self, parameters: Parameters) -> None:
        self.parameters = parameters  # those at the start; a snapshot has those in force

    # The screen

    def layout(self) -> list[Row]:
        """From the top down. On a short screen the last rows are left out."""
        return [Row(TrendsPanel, share=3), Row(MeasuresPanel, least=4, most=len(self.parameters.measures) + 2)]

    @property
    def panels(self) -> list[type[Panel]]:
        """In reading order, which gives them their numbers."""
        return [panel for row in self.layout() for panel in row.panels]

    def trends(self, snapshot: Snapshot) -> list[Trend]:
        """Most telling first, since a small panel shows only the first few."""
        p = self.parameters
        others = [measure for measure in p.measures if measure.name != p.headline and measure.kind != "flag"]
        return [Trend(p.headline), *(Trend(measure.name) for measure in others)]

    def added_trend(self, measure: str) -> Trend:
        """For a measure that the experiment adds to the model's."""
        return Trend(measure)

    # The caption, in whole sentences. Each of these is given a frame.

    def setting(self, frame: Any) -> str:
        """What is being played."""
        return ""

    def progress(self, frame: Any) -> str:
        """How far it has come."""
        headline = self.parameters.headline
        return f"{headline.replace('_', ' ').capitalize()} is {short(frame.snapshot.measures[headline])}."

    def outcome(self, frame: Any) -> str:
        """What has emerged, once the run has ended."""
        return self.progress(frame)

    def is_cut_short(self, frame: Any) -> bool:
        """Whether a run that has reached `max_steps` was still on its way somewhere."""
        return False

    # The controls

    @property
    def subject(self) -> str:
        """A few words for the status bar, such as "3 agents"."""
        return ""

    @property
    def natural_steps(self) -> int:
        """The steps within which most happens. The default speed shows them in under a minute."""
        return self.parameters.max_steps

    @property
    def main_keys(self) -> list[str]:
        """The numbers to offer for nudging, most telling first."""
        p = self.parameters
        of_rule = p.learning_keys if isinstance(p, Learning) else ()
        others = sorted(p.about(), key=lambda key: key == "turnover")
        return self.usable(dict.fromkeys([*of_rule, *self.first_keys, *others]))

    def usable(self, keys: Iterable[str]) -> list[str]:
        """Those of some keys that are numbers, have an effect in this case, and may change during a run."""
        p = self.parameters
        numbers = [key for key in keys if type(getattr(p, key, None)) in (int, float)]
        return [key for key in numbers if p.may_change(key) and not p.unmet_need(key)]

    # What frames hold. The engine's thread calls these.

    def event(self, snapshot: Any) -> Any:
        """What the last step was, for `frame.events`; None if there is nothing to log."""
        return None

    def involved(self, event: Any) -> Sequence[int]:
        """The agents of an event. With any, a frame that is watched closely has their details, and has `before`."""
        return ()

    def detailed(self, chosen: int) -> Sequence[int]:
        """The agents whose details each frame's snapshot has."""
        return ()

    def keep(self, snapshot: Any) -> Any:
        """What each point of the history holds beside the measures, as `point.kept`. A few hundred are held."""
        return None

    def prepare(self, simulation: "Simulation") -> Any:
        """Data for the whole run, as `frame.prepared`. It is made at the start and after an edit, and may be slow."""
        return None

    @property
    def least_stride(self) -> int:
        """The fewest steps between points of the history: a power of 2, and more than 1 where measuring is dear."""
        return 1

    def history(self) -> History:
        return History(self)
