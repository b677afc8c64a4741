"""The three ways of playing."""

from .delver import Delver, Style


class Explorer(Delver):
    """Presses on into the dark, and does a little of everything on the way."""

    style = Style(
        rests_below=0.5,
        fights_within=4,
        gathers_within=5,
        fortifies_within=4,
        besieges=True,
        welcomes_building=0.8,
    )


class Builder(Delver):
    """Gathers, fortifies each choke point, rests early, and fights only what comes close."""

    style = Style(
        rests_below=0.75,
        fights_within=2.5,
        gathers_within=14,
        fortifies_within=12,
        besieges=True,
        welcomes_building=1,
    )


class Fighter(Delver):
    """Charges every zombie in sight, rests late, and never gathers or builds."""

    style = Style(
        rests_below=0.3,
        fights_within=8,
        gathers_within=0,
        fortifies_within=0,
        besieges=False,
        welcomes_building=0.3,
    )
