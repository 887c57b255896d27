"""Scenes whose dice a test chooses."""

from fractions import Fraction

from newdawn.leaders.rules.systems.scene import Scene
from tests.builders import rules_with


class Scripted(Scene):
    """Shows these faces in turn. After them it shows `then`, or fails the test if there is none."""

    def __init__(self, *faces, then=None):
        super().__init__(None)
        self.left, self.then = list(faces), then

    def roll(self, count, sides, purpose):
        assert self.then or len(self.left) >= count, f"{purpose} was not expected to roll."
        shown = tuple(self.left.pop(0) if self.left else min(self.then, sides) for _ in range(count))
        assert all(face <= sides for face in shown), f"{purpose} cannot show {shown}."
        return shown

    @property
    def text(self):
        return " ".join(line.text for line in self.lines)


def system(key, toml=""):
    return rules_with(toml).system(key)


def exactly(odds):
    return Fraction(*odds)


def rows(sections):
    return {row.label: row.value for section in sections for row in section.rows}
