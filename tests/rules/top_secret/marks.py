"""What an exchange has left on a fighter, in a form that a table of outcomes can list."""


def state(board, key):
    marks = {c.name: c.value for c in board[key].conditions if not c.name.startswith("tried_")}
    marks |= {track: level for track, level in board[key].wounds.items() if level}
    if len(board.game.attacks(board[key]).rows) == 1:
        marks["unarmed"] = None
    return {name if value is None else f"{name}={value}" for name, value in marks.items()}
