"""A special project together with its reward, which is a plot item that waits for it to be finished."""

from newdawn.core.schema import Schema
from newdawn.engine.gm.edits import Edit
from newdawn.engine.gm.edits.special_projects import GrantSpecialProject, ProjectTerms
from newdawn.engine.plot.conditions import ProjectFinished
from newdawn.engine.plot.editing import SavePlotItem
from newdawn.engine.plot.items import Edits, Item, Text, When


class Reward(Schema):
    text: Text = ""
    """In Markdown."""
    edits: Edits = ()
    """As in any plot item, the faction `*` is the project's owner."""


class PricedProject(ProjectTerms):
    reward: Reward = Reward()
    """The faction learns of it only when the project is finished."""

    def edits_for(self, faction: str) -> list[Edit]:
        """Returns the edits that give the faction this project, and add its reward to the plot."""
        grant = GrantSpecialProject(faction=faction, **self.model_dump(exclude={"reward"}))
        if self.reward == Reward():
            return [grant]
        finished = When(conditions=(ProjectFinished(project=self.name),))
        item = Item(
            title=self.name, text=self.reward.text, when=finished, to=(faction,), edits=self.reward.edits
        )
        return [grant, SavePlotItem(item=item)]
