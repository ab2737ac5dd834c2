"""Whom the team fought, where, and what became of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from characters.models import Character
from missions.afterwards.recaps.teller.plot import Beat
from missions.afterwards.recaps.teller.stretches import Known, Stretch, found_in
from missions.afterwards.recaps.teller.wording import (
    Names,
    at_place,
    clauses,
    few,
    grouped,
    inside,
    number,
    sentence,
    some,
    were,
)
from rules.figures import Status
from rules.words import plural

MOST_APART = 2  # any more fights are summed up in one sentence
FATES = {
    Status.DEAD.value: "killed",
    Status.CAPTURED.value: "captured",
    Status.TAKEN_OUT.value: "taken out",
}
_DEALT = {"killed": "killed", "captured": "captured", "taken out": "took out"}


@dataclass
class _Fight:
    stamp: int
    resumed: bool  # it began before this stretch
    place: str = ""
    ended: int | None = None
    fighters: list[str] = field(default_factory=list)


def fights(stretch: Stretch, names: Names) -> Iterator[Beat]:
    known, fought = stretch.known, _fights_in(stretch)
    last = {each.key: each for each in stretch.moves("character", "status")}
    fates = {
        each: FATES[last[each.key].after]
        for each in found_in(known.opponents, last)
        if last[each.key].after in FATES
    }
    if len(fought) > MOST_APART:
        yield Beat(fought[0].stamp, _summed_up(fought, known))
    else:
        for fight in fought:
            yield Beat(fight.stamp, _told(fight, known, names, fates, later=fight is not fought[0]))
    if fates:
        fallen = [
            f"{_cast(who, known, counting=True)} {were(len(who))} {fate}"
            for fate, who in grouped((fate, each) for each, fate in fates.items()).items()
        ]
        yield Beat(max(last[each.key].stamp for each in fates), sentence(clauses(fallen)))


def starts(stretch: Stretch) -> list[int]:
    """The stamp at which each fight began."""
    return [each.stamp for each in stretch.moves("state_of_play", "round") if each.before is None]


def _fights_in(stretch: Stretch) -> list[_Fight]:
    fought: list[_Fight] = []
    for move in stretch.moves("state_of_play", "round"):
        if move.before is None or not fought:
            fought.append(_Fight(move.stamp, resumed=move.before is not None))
        if move.after is None:
            fought[-1].ended = move.stamp
    for fight in fought:
        during = stretch.between(0 if fight.resumed else fight.stamp - 1, fight.ended)
        places = (each.after or each.before for each in during.moves("state_of_play", "fight"))
        fight.place = next(places, "")
        fight.fighters = [each.key for each in during.moves("character", "turn")]
        for entry in during.events("opponents.added", "opponents.shown"):
            fight.fighters += entry.subjects.split()
    return fought


def _told(
    fight: _Fight, known: Known, names: Names, fates: dict[Character, str], *, later: bool
) -> str:
    """If all of its opponents met one fate, it tells of that and takes them out of `fates`."""
    agents, foes = found_in(known.agents, fight.fighters), found_in(known.opponents, fight.fighters)
    where = at_place(fight.place)
    team = names.all(agents) if len(agents) in (1, 2) else "the team"
    cast, shared = _cast(foes, known), {fates.get(each) for each in foes}
    if len(shared) == 1 and (fate := shared.pop()):
        deed = f"{'' if fight.resumed else 'fought and '}{_DEALT[fate]} {cast}"
        for each in foes:
            del fates[each]
    elif fight.ended and foes and not fight.resumed:
        deed = f"{'took on' if later else 'fought'} {cast}"
    else:
        if fight.resumed:
            deed = "finished the fight" if fight.ended else "went on with the fight"
        else:
            deed = "got into another fight" if later and not foes else "got into a fight"
        deed += f" with {cast}" if foes else ""
    if not (fight.ended or fight.resumed):
        deed += ", and it is not over yet"
    return sentence(", ".join(filter(None, ["later" * later, where, f"{team} {deed}"])))


def _summed_up(fought: list[_Fight], known: Known) -> str:
    foes = found_in(known.opponents, (key for each in fought for key in each.fighters))
    places = list(dict.fromkeys(at_place(each.place) for each in fought if each.place))
    words = f"The team got into {some(len(fought), 'fight')}"
    if places:
        every = len(places) == len(fought) <= 3
        words += f", {clauses(places)}" if every else f", one of them {places[-1]}"
    if foes:
        words += f"{',' * bool(places)} against {_cast(foes, known)}"
    return sentence(words) + " The last is not over yet." * (not fought[-1].ended)


def _cast(opponents: Sequence[Character], known: Known, *, counting: bool = False) -> str:
    """Those with names come first: "Red Osric and two guards"."""
    stock = {each.name for each in known.campaign.game.making.opponents()}
    kinds = grouped(
        (each.group if each.name.startswith(each.group) else "", each) for each in opponents
    )
    cast = [inside(each.name) for each in kinds.pop("", [])]
    for kind, members in kinds.items():
        # "Guard" is a common noun. "Stasi", "KGB" and what the GM made up may not be.
        common = kind in stock and kind.isalpha() and kind.istitle() and plural(kind) != kind
        noun = kind.lower() if common else kind
        alone = counting and len(members) == 1
        cast.append(f"{number(1)} {noun}" if alone else some(len(members), noun))
    return few(cast)
