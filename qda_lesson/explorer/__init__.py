"""Widgets to drag. Their statistics are in `maths`; the JavaScript here only draws and follows the pointer."""

from .widgets import EllipseExplorer, Playground

__all__ = ["EllipseExplorer", "Playground"]
