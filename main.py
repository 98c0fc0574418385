"""The page's entry point: wires the parts together."""

from fairboard.web.later import later
from fairboard.web.local.matches import LocalMatches
from fairboard.web.local.plan import COMPUTER, DEVICE
from fairboard.web.router import HOME, LINK
from fairboard.web.screens import friends
from fairboard.web.screens.home import Home
from fairboard.web.screens.lobby import add_lobby_routes, lobby_door
from fairboard.web.screens.progress import add_progress_routes
from fairboard.web.screens.settings import open_settings
from fairboard.web.startup import make_services, run
from fairboard.web.storage.saved import FRIEND
from fairboard.web.study_routes import add_study_routes

services = make_services()
local = LocalMatches(services)
home = Home(
    services,
    {
        "play-computer": local.set_up_against_computer,
        "same-device": local.set_up_on_one_device,
        "play-friend": later(services, friends.set_up),
        "find-match": lobby_door(services, "find_match"),
        "check-record": later(services, friends.check_record),
        "settings": lambda scope: open_settings(scope, services),
    },
)
services.router.routes |= {HOME: home.open, COMPUTER: local.open, DEVICE: local.open}
services.router.routes |= {
    FRIEND: later(services, friends.open_match),
    LINK: later(services, friends.open_link),
}
add_lobby_routes(services)
add_study_routes(services)
add_progress_routes(services)
run(services)
