"""A campaign with much prepared, for counting queries and timing pages."""

from campaign.log.write import writing
from missions.files.dossiers.operations import open_dossier
from missions.models import Scene
from missions.preparing.clues.operations import add_clue
from missions.preparing.obstacles.operations import add_obstacle
from missions.preparing.scenes.operations import add_scenes
from missions.preparing.shelf.operations import prepare_mission
from missions.running.clocks.operations import add_clock


def stock_shelf(gm, missions, scenes):
    for number in range(missions):
        with writing(gm) as write:
            add_scenes(write, prepare_mission(write, f"Number {number}"), _scenes(range(scenes)))


def fill_mission(gm, mission, numbers):
    """Each scene has a person on file, an obstacle and three clues. There is one clock more."""
    with writing(gm) as write:
        for number in numbers:
            open_dossier(write, "person", f"Clerk {number}", "Keeps the keys.")
        scenes = add_scenes(write, mission, _scenes(numbers))
        for place, scene in enumerate(scenes):
            add_obstacle(write, scene, "A locked door", "Intrusion\nBribe the porter")
            for step in (1, 2, 3):
                ahead = scenes[(place + step) % len(scenes)]
                add_clue(write, mission, f"A ticket for {ahead.name}", scene, leads_to=ahead)
        add_clock(write, f"Curfew {numbers[0]}", 6, mission)


def _scenes(numbers):
    return [
        Scene(name=f"Room {each}", read_aloud="It rains.", notes=f"[[Clerk {each}]] is lying.")
        for each in numbers
    ]
