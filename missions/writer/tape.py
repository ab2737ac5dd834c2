"""The players' briefing."""

from missions.writer.cases import Case
from missions.writer.phrasing import capital


def briefing_of(case: Case) -> dict[str, str]:
    """By the names of an outline's fields."""

    def said(*names: str) -> str:
        return " ".join(case.say(case.line(name)) for name in names)

    echo = case.say(case.echo.text) if case.echo and not case.history.secret else ""
    paragraphs = (
        f"{_greet(said('greeting'), case.circumstances.leader)} {said('situation')}",
        said("order"),
        said("plot_line", "motive", "weakness"),
        echo,
        said("introduction", "favour", "constraint"),
        said("sign_off"),
    )
    return {
        "title": case.facts.title,
        "place": case.say("{site}, {where}").removesuffix(","),
        "deadline": capital(case.facts.deadline),
        "drop": f"{said('drop')}, {case.place.station}",
        "tape": "\n\n".join(filter(None, paragraphs)),
        "objective": said("objective"),
    }


def _greet(greeting: str, leader: str) -> str:
    name = " ".join(leader.split())
    words = f"{greeting}, {name}" if name else greeting
    return words if words.endswith((".", "!", "?")) else f"{words}."
