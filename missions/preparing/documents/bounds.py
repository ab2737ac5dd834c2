"""How much one mission holds. It is checked before anything is saved."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaign import limits
from missions.outlines import MISSION_TEXTS, SCENE_TEXTS, Outline
from rules.refusal import Refusal


def check_size(outline: Outline) -> None:
    scenes = outline.scenes
    fights = len(outline.fights) + sum(len(each.fights) for each in scenes)
    for what, number, most in (
        ("scenes", len(scenes), limits.SCENES),
        ("clues", len(outline.all_clues), limits.CLUES),
        ("conclusions", len(outline.conclusions), limits.CONCLUSIONS),
        ("clocks", len(outline.clocks), limits.CLOCKS),
        ("fights", fights, limits.PLANNED_FIGHTS),
    ):
        if number > most:
            raise Refusal(f"That has {number:,} {what}, and a mission holds at most {most}.")
    texts = [("What is outside its scenes", getattr(outline, name)) for name in MISSION_TEXTS]
    for scene in scenes:
        if len(scene.obstacles) > limits.OBSTACLES:
            most = limits.OBSTACLES
            raise Refusal(f"“{scene.name}” has more than the {most} obstacles that a scene holds.")
        texts += [(f"“{scene.name}”", getattr(scene, name)) for name in SCENE_TEXTS]
    for where, text in texts:
        if len(text) > limits.NOTE:
            raise Refusal(f"{where} is over {limits.NOTE:,} characters. Part it with headings.")


@contextmanager
def naming(where: str) -> Iterator[None]:
    """A refusal says which file or scene it is about."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal.message}") from None
