from characters.models.characters import Character
from characters.models.parts import Condition, Item, Resource, Wound
from characters.models.questions import OpenQuestion

__all__ = ["Character", "Condition", "Item", "OpenQuestion", "Resource", "Wound"]
