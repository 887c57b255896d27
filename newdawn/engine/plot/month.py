"""A whole month: the rules' steps, and then the plot's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from msgspec.structs import replace

from newdawn.core.cloning import clone
from newdawn.core.dice import Dice
from newdawn.core.events import Event
from newdawn.core.lookup import in_order
from newdawn.core.orders import Order
from newdawn.engine.gm.edits import Edit, Edited, EditRefusedError, apply_edits
from newdawn.engine.gm.edits.news import as_news, changes_seen
from newdawn.engine.gm.edits.soundness import faults_of
from newdawn.engine.month.month import Outcome, resolve
from newdawn.engine.plot.accounts import PLOT, add_to_accounts
from newdawn.engine.plot.conditions import Facts
from newdawn.engine.plot.items import ACHIEVED, FAILED, Dilemma, Item, Objective, items_of
from newdawn.engine.plot.references import for_recipient, is_for_each
from newdawn.engine.plot.showing import update_nations
from newdawn.engine.plot_state import Episode, Firing, PublicNews
from newdawn.engine.schema import Ruleset
from newdawn.engine.victory import judge
from newdawn.engine.world import World
from newdawn.military.rules.desertion import BrokenMoves

FIRED, SKIPPED = "plot_fired", "plot_skipped"
"""The kinds of the events that are for the GM."""


def play_month(
    world: World,
    orders: Mapping[str, Sequence[Order]],
    rules: Ruleset,
    dice: Dice,
    broken_moves: BrokenMoves | None = None,
) -> Outcome:
    """Plays one month with its plot. Like `resolve`, it leaves the world that is passed in as it was.

    The plot rolls none of the month's dice, so no key or count of rolls can tell of it.
    """
    outcome = resolve(world, orders, rules, dice, broken_moves)
    if not (world.secrets.plot.items or world.secrets.plot.fired):
        return outcome
    step = PlotStep(outcome, rules, trial=False).run()
    # A trial month after every edit is slow, so that is done only if one after them all goes wrong.
    if step.has_edited and faults_of(step.world, rules):
        step = PlotStep(outcome, rules, trial=True).run()
    if world.verdict is None:
        step.judge_again()
    return replace(outcome, world=clone(step.world), reports=step.reports, events=step.events)


def recipients(item: Item, world: World) -> list[str]:
    """Returns the factions that the item is for, and that still stand."""
    standing = (each for each in in_order(world.factions) if not each.fallen)
    return [each.id for each in standing if (each.id in item.to if item.to else each.role == "major")]


def fires_once(item: Item) -> bool:
    """Returns whether it fires for all of its factions together, so that a later newcomer is not sent it."""
    return item.public or not item.when.conditions


class PlotStep:
    """Settles dilemmas, judges objectives, and then fires the items that are due."""

    def __init__(self, outcome: Outcome, rules: Ruleset, *, trial: bool) -> None:
        self.world, self.events = clone(outcome.world), list(outcome.events)
        self.reports = {key: clone(report) for key, report in outcome.reports.items()}
        self.has_edited = False
        self._rules, self._trial, self._month = rules, trial, outcome.world.month - 1
        self._items = items_of(self.world.secrets.plot)
        self._effects: dict[str, list[str]] = defaultdict(list)

    def run(self) -> Self:
        for key in sorted(self.world.secrets.plot.items.keys() - self._items.keys()):
            self.events.append(Event(SKIPPED, f"Item {key} cannot be read, so it cannot fire.", warning=True))
        for key, faction in self._unsettled():
            if dilemma := self._items[key].dilemma:
                self._settle(key, dilemma, faction)
        # Each stage tests all of its conditions before it acts, so the order of the items decides nothing.
        facts = self._facts()
        judged = [
            (key, objective, faction, objective.are_met(facts, self.world.nations[faction]))
            for key, faction in self._unsettled()
            if (objective := self._items[key].objective)
        ]
        for key, objective, faction, is_met in judged:
            self._judge(key, objective, faction, is_met=is_met)
        update_nations(facts := self._facts(), self._items)
        # A report reads best with the public news first.
        keys = sorted(self._items, key=lambda key: not self._items[key].public)
        for key, factions in [(key, self._due(key, facts)) for key in keys]:
            if factions:
                self._fire(key, factions)
        update_nations(self._facts(), self._items)
        for values in self.world.secrets.figure_values.values():
            for each in values.values():
                each.add_to_last_month()
        return self

    def judge_again(self) -> None:
        """Gives the verdict afresh, since the plot may have decided the game or changed who wins it."""
        verdict = self.world.verdict = judge(replace(self.world, month=self._month), self._rules)
        for key, report in self.reports.items():
            report.events = [each for each in report.events if each.kind != "verdict"]
            report.events += [Event("verdict", verdict.why, key)] if verdict else []

    def _facts(self) -> Facts:
        return Facts(self.world, self._rules, self._month)

    def _firing(self, key: str, faction: str) -> Firing:
        return self.world.secrets.plot.fired[key][faction]

    def _unsettled(self) -> list[tuple[str, str]]:
        fired = self.world.secrets.plot.fired
        return [
            (key, rival.id)
            for key in self._items
            for rival in in_order(self.world.factions)
            if (firing := fired.get(key, {}).get(rival.id)) and firing.handle and not firing.answer
            if not rival.fallen
        ]

    def _due(self, key: str, facts: Facts) -> list[str]:
        item, sent = self._items[key], self.world.secrets.plot.fired.get(key, {})
        if self._month < (item.when.turn or 0) or (sent and fires_once(item)):
            return []
        # A faction that was born this month has no report yet.
        waiting = [each for each in recipients(item, self.world) if each not in sent and each in self.reports]
        due = [each for each in waiting if item.when.are_met(facts, self.world.nations[each])]
        return waiting if due and item.public else due

    def _fire(self, key: str, factions: list[str]) -> None:
        item, sent = self._items[key], self.world.secrets.plot.fired.setdefault(key, {})
        edits = [] if sent else [(factions[0], each) for each in item.edits if not is_for_each(each)]
        edits += [(faction, each) for faction in factions for each in item.edits if is_for_each(each)]
        edits.sort(key=lambda entry: item.edits.index(entry[1]))
        for faction in factions:
            nation = self.world.nations[faction]
            handle = nation.next_id("Q") if item.dilemma else nation.next_id("O") if item.objective else None
            sent[faction] = Firing(self._month, handle)
        if item.public:
            self.world.public_news.append(PublicNews(self._month, item.title, item.text))
        self._tell_gm(key, factions, "fired")
        self._make_what_can_be(key, edits, factions)
        remark = ""
        if item.dilemma:
            deadline, default = self._date_in(item.dilemma.months), item.dilemma.default_choice.name
            remark = f'Answer in or before {deadline}, or "{default}" is taken.'
        elif item.objective:
            limit = (
                f", to be achieved by the end of {self._date_in(m)}" if (m := item.objective.months) else ""
            )
            remark = f"This is a secret objective{limit}."
        self._tell(key, factions, Episode(item.kind, item.title, item.text, remark))

    def _settle(self, key: str, dilemma: Dilemma, faction: str) -> None:
        firing, default = self._firing(key, faction), dilemma.default_choice
        offered = self.world.nations[faction].dilemmas.get(firing.handle or "")
        chosen = dilemma.choice(offered.answer) if offered and offered.answer else None
        if chosen is None and self._month < firing.month + dilemma.months:
            return
        remark = (
            f'You chose "{chosen.name}".' if chosen else f'No answer came, so "{default.name}" was taken.'
        )
        if chosen and chosen is not default:
            refusal = self._make(key, [(faction, each) for each in chosen.edits], [faction])
            if refusal:
                self._note_skipped(key, faction, f'The choice "{chosen.name}" could not be made. {refusal}')
                remark, chosen = f'"{chosen.name}" could not be done, so "{default.name}" was taken.', None
        taken = chosen or default
        if taken is default:
            self._make_what_can_be(key, [(faction, each) for each in default.edits], [faction])
        firing = self._firing(key, faction)
        firing.answer, firing.answered, firing.by_default = taken.name, self._month, chosen is None
        self._tell_gm(key, [faction], f'"{taken.name}" was {"chosen" if chosen else "taken by default"}')
        self._tell(key, [faction], Episode("answer", self._items[key].title, taken.outcome, remark))

    def _judge(self, key: str, objective: Objective, faction: str, *, is_met: bool) -> None:
        firing, title = self._firing(key, faction), self._items[key].title
        if not is_met and (objective.months is None or self._month < firing.month + objective.months):
            return
        firing.answer, firing.answered = ACHIEVED if is_met else FAILED, self._month
        self._tell_gm(key, [faction], firing.answer)
        # The owner is shown how things stood when it was judged, and not after the reward.
        update_nations(self._facts(), self._items)
        if is_met:
            self._make_what_can_be(key, [(faction, each) for each in objective.edits], [faction])
            self._tell(
                key, [faction], Episode("achieved", title, objective.outcome, "You have achieved this.")
            )
        else:
            self._tell(
                key, [faction], Episode("failed", title, "", "The time for this objective has run out.")
            )

    def _make_what_can_be(self, key: str, edits: Sequence[tuple[str, Edit]], told: Sequence[str]) -> None:
        """Makes the edits together or, failing that, each faction's together, and lastly one by one."""
        if not (refusal := self._make(key, edits, told)):
            return
        factions = dict.fromkeys(faction for faction, _ in edits)
        if len(edits) == 1:
            [(faction, edit)] = edits
            said = for_recipient(edit, faction, self.world).describe(self.world.factions)
            self._note_skipped(key, faction, f"An edit was left out: {said}. {refusal}")
        elif len(factions) > 1:
            for faction in factions:
                self._make_what_can_be(key, [each for each in edits if each[0] == faction], told)
        else:
            for each in edits:
                self._make_what_can_be(key, [each], told)

    def _make(self, key: str, edits: Sequence[tuple[str, Edit]], told: Sequence[str]) -> str | None:
        """Makes all of the edits, each for its recipient, or else returns why it made none."""
        if not edits:
            return None
        try:
            made = [for_recipient(edit, faction, self.world) for faction, edit in edits]
            edited = apply_edits(self.world, made, self._rules, held=True, trial=self._trial)
            seen = changes_seen(self.world, edited, self._rules)
        except EditRefusedError as refusal:
            return str(refusal)
        except Exception as error:
            # Nobody is there to mend an edit as it fires, and the turn must go on.
            return f"It failed with {type(error).__name__}: {error}."
        self._report(self._items[key].title, edited, seen, told)
        # A general edit could otherwise change the record that this step is working from.
        edited.world.secrets.plot = self.world.secrets.plot
        self.world, self.has_edited = edited.world, True
        return None

    def _report(self, title: str, edited: Edited, seen: Mapping[str, list[str]], told: Sequence[str]) -> None:
        """A faction that the item is not for is told only what it would be of any GM's edit."""
        self.events += [each for each in edited.events if each.to is None]
        for faction, report in self.reports.items():
            events, lines = [each for each in edited.events if each.to == faction], seen.get(faction, [])
            if faction in told:
                self._effects[faction] += [*lines, *(each.text.removesuffix(".") for each in events)]
            else:
                report.events += events + ([Event("gm_edit", as_news(lines), faction)] if lines else [])
            before, after = self.world.nations[faction], edited.world.nations[faction]
            add_to_accounts(report, before, after, title if faction in told else None)

    def _tell(self, key: str, factions: Iterable[str], episode: Episode) -> None:
        for faction in factions:
            handle, report = self._firing(key, faction).handle, self.reports[faction]
            own = replace(episode, effects=tuple(self._effects.pop(faction, ())), handle=handle)
            effects = f"({'; '.join(own.effects)}.)" if own.effects else ""
            text = " ".join(filter(None, [f"{own.title}:", own.text, own.remark, effects]))
            report.plot.append(own)
            report.events.append(Event(PLOT, text.removesuffix(":"), faction, subject=handle))

    def _tell_gm(self, key: str, factions: Iterable[str], what: str) -> None:
        names = ", ".join(self.world.factions[each].name for each in factions)
        self.events.append(
            Event(FIRED, f"{self._items[key].title} ({key}): {what} for {names}.", subject=key)
        )

    def _note_skipped(self, key: str, faction: str, why: str) -> None:
        self._firing(key, faction).skipped.append(why[:1000])
        text = f"{self._items[key].title} ({key}), for {self.world.factions[faction].name}: {why}"
        self.events.append(Event(SKIPPED, text, warning=True, subject=key))

    def _date_in(self, months: int) -> str:
        return self.world.calendar.date_name(self._month + months)
