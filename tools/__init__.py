"""Authors' scripts: build, verify and measure the course. Students never need them."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
