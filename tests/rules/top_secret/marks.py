"""What an exchange has left on a fighter, in a form that a table of outcomes can list."""


def state(board, key):
    marks = {c.name: c.value for c in board[key].conditions if not c.name.startswith("tried_")}
    marks |= {track: level for track, level in board[key].wounds.items() if level}
    if [row.action for row in board.game.attacks(board[key]).rows].count("attack") == 1:
        marks["unarmed"] = None
    return {name if value is None else f"{name}={value}" for name, value in marks.items()}


def told(played, *known):
    """What its card says first, to someone who may know the numbers of these fighters."""
    seen = [each for each in played.lines if each.role == "result" and {*each.about} <= {*known}]
    return ": ".join((seen[-1].lead, *(term.text for term in seen[-1].terms)))
