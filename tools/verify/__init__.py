"""What nbval cannot see: numbers in prose, stale pictures, broken pairs. docs/authoring.md has the rules.

Each check yields one message for each fault: where it is, what was expected and found, and what mends it.
"""
