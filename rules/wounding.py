"""What an effect means for each wound track. A campaign and a board both go by this."""

from rules.counting import Add, Count, Lower, Spill, Squeeze
from rules.effects import Harm, Mark, Mend
from rules.sheets import Track


def counts_of(effect: Harm | Mend | Mark, track: Track) -> list[tuple[str, Count]]:
    """Each with its location, in the order in which they apply. `track` is the effect's own."""
    here, worst = track.location, len(track.levels) - 1
    if isinstance(effect, Harm):
        return [(here, Add(effect.levels, effect.at_least, worst))]
    if isinstance(effect, Mend):
        return [(here, Lower(effect.level, effect.worst))]
    if effect.light:
        return [(track.beside, Spill(effect.points, worst)), (here, Squeeze(effect.points, worst))]
    return [(here, Add(effect.points, 0, worst)), (track.beside, Squeeze(0, worst))]
