"""`tuisig demo`."""

from tuisig.commands.live import run_app
from tuisig.commands.terminal import err, leave
from tuisig.tui.app import LiveApp
from tuisig.tui.tours.bundled import open_tour, tour_paths
from tuisig.tui.tours.screen import TourScreen


def demo(sources: list[str], trust: bool, plain: bool) -> None:
    sources = sources or [str(path) for path in tour_paths().values()]
    tours = [open_tour(source, trust) for source in sources]
    for tour in tours:
        if not tour.is_bundled:  # a mistake must show now, and not in front of the class
            with err.status("Rehearsing the tour"):
                tour.rehearse()
    screen = TourScreen(tours)
    app = LiveApp(screen, plain)
    run_app(app)
    if screen.error:
        raise screen.error
    leave(app.return_code or 0)
