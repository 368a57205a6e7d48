"""Exercises that answer back. Reading on here spoils them: `catalogue.py` computes the answers."""

from .catalogue import check, weekly
from .problems import practice

__all__ = ["check", "practice", "weekly"]
