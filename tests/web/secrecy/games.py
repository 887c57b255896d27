"""One game, played twice: with no secrets, and with every kind that the first faction may not know.

A new kind of secret belongs in `Secretive`. What both games need, so that a page has something to show,
belongs in `Plain`.
"""

from datetime import timedelta

from django.utils import timezone

from newdawn.engine.gm.edits import AddFlaw
from newdawn.engine.gm.edits.custom_figures import ChangeFigure, DefineFigure
from newdawn.engine.gm.edits.fate import AddModifier, TriggerEvent
from newdawn.engine.gm.edits.forces import ChangeBatch, RaiseBatch
from newdawn.engine.gm.edits.research import GrantDesign
from newdawn.engine.plot.editing import SavePlotItem
from newdawn.engine.plot.items import Item
from newdawn.engine.plot.rewards import PricedProject
from newdawn.hosting.gm.edits import edit_world
from newdawn.hosting.gm.house_rules import change_rules
from newdawn.hosting.seats import away
from newdawn.hosting.store.indexing import index_game
from newdawn.hosting.turns.lifecycle import release_turn
from tests.hosted import LONG_GUN, a_flaw, gm, make_world, play, seat, send, work
from tests.inventions import ARCING, MAGNET, PLOT_TWIST, RAILGUN, TUNNEL
from tests.plots import dilemma, event, figure, gold, objective
from tests.web.gazette.doors import EVERYTHING, make_public
from tests.writing.posts import uploaded

# The public page shows scores, so what only the secretive game's rival has must not count towards one.
UNSCORED = "[score]\nforces = 0\nsupport = 0\nwealth = 0"


def battlefield():
    return make_world().nations["f1"].capital


def items(*documents):
    return [SavePlotItem(item=Item.model_validate(each)) for each in documents]


def done(*answers):
    """A secret that was refused would prove nothing."""
    for each in answers:
        assert each.status_code < 300, each.content
    return answers[-1]


class Plain:
    """Two published months, and a third that is open. `keys` has the ids that an address can name."""

    terms, hidden_price, raiders = "", 1, "Raider"

    def __init__(self, game, clients, seed_ids):
        self.game, self.seed_ids = game, seed_ids
        self.gm, self.red, self.blue = clients
        self.keys = {"picture": [], "conversation": [], "action": []}

    def play_two_months(self):
        steps = (self.set_up, self.keep_secrets, self.first_month, self.during_second_month)
        for step in (*steps, self.second_month, self.during_third_month):
            # Or the ids that the secrets take would shift those of all that follows.
            self.seed_ids(step.__name__)
            step()
        index_game(self.game)
        self.seed_ids("open")

    def edit(self, *edits):
        edit_world(self.game.current_turn(), edits, "A reason", gm(self.game))

    def send(self, text, faction):
        sent = send(self.game, text, faction)
        assert sent.ok, sent.problems

    def picture(self, owner, colour):
        key, shown = uploaded(owner, colour)
        self.keys["picture"].append(key)
        return shown

    def write_to(self, sender, to, text):
        sent = done(sender.post("conversations/", {"to": to, "text": text}))
        self.keys["conversation"].append(sent.json()["id"])

    def act(self, faction, orders):
        self.send(orders, faction)
        api = self.red if faction == "f1" else self.blue
        self.keys["action"].append(api.get("actions/").json()["actions"][0]["key"])

    def publish(self):
        release_turn(play(self.game))
        work()
        self.game.current_turn().streams.update(seed=bytes(32))

    def set_up(self):
        self.game.current_turn().streams.update(seed=bytes(32))
        make_public(self.game, **EVERYTHING)
        change_rules(self.game.current_turn(), UNSCORED, "In the open", gm(self.game))
        self.edit(
            DefineFigure(name="Legitimacy", shown="owner", start=50, monthly=1),
            DefineFigure(name="Renown", shown="all", start=5),
        )
        # The third faction becomes one of the GM's powers.
        self.game.seats.filter(faction="f3").update(user=None, computer="idle")
        self.write_to(self.red, ["gm"], shown := self.picture(self.red, "red"))
        self.write_to(self.red, ["f3"], "Beware.")
        self.act("f1", f'{LONG_GUN}\nwar f3\naction "Send envoys."')
        done(
            self.red.post("proclamations/", {"title": "Hear us", "text": shown}),
            self.gm.put("editions/1/lead-story/", {"title": "Dawn", "text": "It begins."}),
        )

    def keep_secrets(self):
        self.send("propose f3 trade", "f2")

    def first_month(self):
        """In the secretive game these items have other ids, and the dilemma has another hidden outcome."""
        hoard = objective(figure("gold", 50))
        self.edit(
            *items(dilemma(months=9, price=self.hidden_price), hoard, event("Thaw", to=[], public=True))
        )
        self.publish()

    def during_second_month(self):
        self.send("", "f2")

    def second_month(self):
        """The first faction's Tanks meet some raiders. Its Militia, whose flaw would show, are sent away."""
        home = make_world().nations["f1"].territory
        self.edit(
            ChangeBatch(faction="f1", batch="B1", hex=next(each for each in home if each != battlefield())),
            RaiseBatch(faction="f1", design="Tank", hex=battlefield(), units=4),
            GrantDesign(
                faction="f3", name=self.raiders, template="unit_s", parts=["Road Wheels", "Machine Gun"]
            ),
            RaiseBatch(faction="f3", design=self.raiders, hex=battlefield(), units=2),
        )
        self.send(f"propose f2 trade{self.terms}", "f3")
        self.publish()

    def during_third_month(self):
        self.send("", "f2")

    def hold_third_month(self):
        self.seed_ids("resolving")
        play(self.game)
        self.seed_ids("held")

    def hand_over(self, deputy):
        """The first faction's player goes away, and does not let the deputy read their messages."""
        self.seed_ids("handing over")
        player = seat(self.game).user
        plan = away.AwayPlan(until=timezone.now() + timedelta(days=7), deputy=deputy.username)
        away.go_away(seat(self.game), plan, by=player)
        away.answer_request(deputy, self.game.pk, "f1", agrees=True)


class Secretive(Plain):
    terms, hidden_price, raiders = ' terms "Betray Red in June."', 999, "Widowmaker"

    def keep_secrets(self):
        self.hide_in_the_world()
        self.hide_rules()
        self.hide_figures()
        self.hide_a_plot()
        self.hide_writing()

    def hide_in_the_world(self):
        world = make_world()
        assert world.secrets.undiscovered
        tanks = {"faction": "f2", "design": "Tank", "units": 7, "hex": world.nations["f2"].capital}
        turn = f"turns/{self.game.current_turn().pk}"
        for edit in (
            {"type": "replace", "path": "secrets/undiscovered", "value": "{}"},
            {"type": "raise_batch", **tanks},
            gold(900, "f2"),
        ):
            done(self.gm.post(f"{turn}/edits/", {"reason": "A secret", "edit": edit}))
        whisper = {"dice": "3d6", "purpose": "Omens", "audience": "whispered", "faction": "f2"}
        done(*(self.gm.post(f"{turn}/rolls/", each) for each in ({"dice": "d6", "purpose": "Fate"}, whisper)))
        # The battle will show this one to its owner, and it changes nothing there.
        self.edit(AddFlaw(faction="f3", metacap="Road Wheels", flaw="leaky_tanks"))
        self.edit(AddFlaw(**a_flaw()), TriggerEvent(event="voice_on_the_air", factions=["f2", "f3"]))

    def hide_rules(self):
        change_rules(self.game.current_turn(), RAILGUN + ARCING, "Approved", gm(self.game), ["f2"])
        change_rules(self.game.current_turn(), PLOT_TWIST, "A twist", gm(self.game))
        self.edit(TriggerEvent(event="regicide", factions=["f2"]), *PricedProject(**TUNNEL).edits_for("f2"))

    def hide_figures(self):
        """A hidden figure, a rival's value of one that its owner sees, and why a public one has not moved."""
        self.edit(
            DefineFigure(name="Dread", monthly=3, events={"drought": 9}),
            ChangeFigure(faction="f1", figure="Dread", amount=20, label="An omen"),
            AddModifier(faction="f1", label="A curse", stat="dread", amount=2, op="add", months=9),
            ChangeFigure(faction="f2", figure="Legitimacy", amount=-7, label="A scandal"),
            AddModifier(faction="f2", label="A pretender", stat="legitimacy", amount=-10, months=9),
            ChangeFigure(faction="f2", figure="Renown", amount=3, label="A bribe"),
            ChangeFigure(faction="f2", figure="Renown", amount=-3, label="Found out"),
        )

    def hide_a_plot(self):
        """What is still to come for the first faction, and all that its rivals are sent."""
        shown, later = self.picture(self.gm, "black"), {"turn": 40}
        self.edit(
            *items(
                event("Comet", text=shown, when=later, edits=[gold(9)]),
                event("Comet", text=shown, to=[], public=True, when=later),
                dilemma("Bribe", when={"conditions": [figure("gold", 999)]}),
                objective(figure("gold", 1), title="Usurp", when=later),
                event("Windfall", text=shown, to=["f2"], edits=[gold(3)]),
                dilemma("Hostage", to=["f2", "f3"]),
                objective(
                    figure("gold", 1), figure("gold", 1, faction="f1"), title="Spy", text=shown, to=["f2"]
                ),
                event("Broken", to=["f2"], edits=[gold(-9999)]),
            )
        )

    def hide_writing(self):
        theirs, the_gms = self.picture(self.blue, "blue"), self.picture(self.gm, "green")
        self.write_to(self.blue, ["gm", "f3"], theirs)
        research = f"mobilise research 100\n{MAGNET}\ninvent cap Laser Light"
        self.act("f2", f'propose f3 trade{self.terms}\naction "{theirs}"\n{research}')
        [ours, to_power, mail], turn = self.keys["conversation"], self.game.current_turn().pk
        done(
            self.blue.put("portraits/L1/", {"picture": self.keys["picture"][-2]}),
            self.blue.put("seat/notes/", {"text": theirs}),
            self.gm.put("notes/", {"text": the_gms}),
            self.gm.post(f"inbox/mail/{mail}/", {"text": the_gms}),
            self.gm.post(f"inbox/mail/{mail}/", {"text": "We hear you.", "sender": "f3"}),
            *(self.gm.put(f"inbox/mail/{each}/read/", {"up_to": 1}) for each in (ours, to_power)),
            self.gm.post(f"inbox/actions/f2/{self.keys['action'][-1]}/", {"text": "Why?"}),
            self.gm.put(f"turns/{turn}/narrative/", {"text": the_gms, "faction": "f2"}),
            *(each.put("post-drafts/", {"place": "here", "text": theirs}) for each in (self.gm, self.blue)),
        )

    def during_second_month(self):
        ruling = {"faction": "f2", "action": "A1", "text": self.picture(self.gm, "white")}
        done(self.gm.post(f"turns/{self.game.current_turn().pk}/rulings/", ruling))
        self.send('propose f3 alliance\nanswer Q1 "Open"', "f2")

    def during_third_month(self):
        """None of this has been through a month, and the war is to be in a held result."""
        shown, turn = self.picture(self.gm, "yellow"), self.game.current_turn().pk
        self.edit(
            AddFlaw(**a_flaw("f3")),
            ChangeFigure(faction="f1", figure="Dread", amount=5, label="Another omen"),
            *items(event("Ambush", text=shown, edits=[gold(-1)]), event("Famine", to=[], public=True)),
        )
        done(
            self.gm.put("editions/3/lead-story/", {"title": "War", "text": shown}),
            self.gm.put(f"turns/{turn}/narrative/", {"text": shown}),
        )
        self.send('war f1\nname "Usurpers"', "f2")

    def hand_over(self, deputy):
        done(
            self.red.post(
                "conversations/", {"to": ["f2"], "title": "Between us", "text": "My deputy talks."}
            ),
            self.blue.post("conversations/", {"to": ["f1"], "text": "Unread, and not for a deputy."}),
            self.red.put("seat/notes/", {"text": "Nor is this."}),
        )
        super().hand_over(deputy)
