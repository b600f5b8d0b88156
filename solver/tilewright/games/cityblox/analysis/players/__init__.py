"""Model players, who build their lots one block at a time from what the piles offer."""

from .blueprint import Blueprint, Move, blueprint_of
from .builder import POLICIES, Builder, Choice, Policy, Removal
from .lot import Lot
from .solo import turns_to_finish

__all__ = [
    "POLICIES",
    "Blueprint",
    "Builder",
    "Choice",
    "Lot",
    "Move",
    "Policy",
    "Removal",
    "blueprint_of",
    "turns_to_finish",
]
