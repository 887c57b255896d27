"""For each kind of event: the topic that it is listed under, the page that shows more, and its weight."""

from typing import Literal, NamedTuple

Topic = Literal["flaws", "war", "nation", "diplomacy", "economy", "research", "leaders", "forces", "marches"]
Page = Literal[
    "map",
    "battle",
    "batch",
    "service_record",
    "forces",
    "economy",
    "inventions",
    "ledger",
    "research",
    "leaders",
    "missions",
    "diplomacy",
    "covert",
    "actions",
    "orders",
    "gazette",
    "standings",
    "ending",
]
Tone = Literal["good", "bad", "neutral"]

TOPICS: dict[Topic, str] = {
    "flaws": "Flaws",
    "war": "Battles and land",
    "nation": "The nation and the world",
    "diplomacy": "Diplomacy",
    "economy": "Economy and building",
    "research": "Research",
    "leaders": "Leaders",
    "forces": "Forces",
    "marches": "Troop movements",
}


class Kind(NamedTuple):
    topic: Topic
    page: Page | None
    weight: int = 0
    """How much it matters, from 0 for what never leads a report to 100 for the end of the game."""
    title: str = ""
    good: bool | None = None
    """Whether it is good news. A warning is bad news whatever this says."""


_LEADING = {
    "verdict": Kind("nation", "ending", 200, "The game is decided"),
    "broke_up": Kind("nation", None, 150, "The government has fallen"),
    "civil_war": Kind("nation", "map", 120, "Civil war"),
    "capital_moved": Kind("war", "map", 110, "The capital is lost"),
    "anarchy": Kind("nation", "ledger", 95, "Anarchy"),
    "civil_war_over": Kind("nation", "map", 90, "The civil war is over"),
    "war": Kind("diplomacy", "diplomacy", 85, "War", good=False),
    "struck": Kind("war", "map", 80, "Hit by a warhead"),
    "flaw_found": Kind("flaws", "service_record", 75, "A flaw has come to light"),
    "fallen": Kind("nation", "gazette", 70, "A nation has fallen"),
    "goal": Kind("nation", "standings", 70, "A new goal"),
    "plot": Kind("nation", None, 65, "A turn of events"),
    "treaty": Kind("diplomacy", "diplomacy", 60, "A treaty is signed", good=True),
    "special_project_finished": Kind("economy", "inventions", 60, "A special project is finished", good=True),
    "relic_found": Kind("research", "map", 60, "A relic is found", good=True),
    "hex_lost": Kind("war", "map", 55, "Land lost"),
    "defected": Kind("forces", "forces", 55, "Troops have defected"),
    "leader_lost": Kind("leaders", "leaders", 52, "A leader is lost"),
    "breakthrough": Kind("research", "research", 50, "A breakthrough", good=True),
    "captured": Kind("war", "map", 48, "Land taken", good=True),
    "leader_captured": Kind("leaders", "leaders", 48, "A leader is captured"),
    "special_project_flaw": Kind("flaws", "inventions", 48, "A special project is flawed"),
    "strike": Kind("war", "map", 46, "A warhead is fired"),
    "treaty_ended": Kind("diplomacy", "diplomacy", 45, "A treaty ends", good=False),
    "world_event": Kind("nation", "gazette", 42, "News from the world"),
    "secret_event": Kind("nation", None, 42, "News for you alone"),
    "sabotage": Kind("war", "covert", 42, "Sabotage"),
    "defectors": Kind("forces", "batch", 42, "Troops have come over", good=True),
    "researched": Kind("research", "service_record", 40, "Research is finished", good=True),
    "structure_lost": Kind("war", "map", 40, "Structures destroyed"),
    "batch_lost": Kind("war", "map", 38, "Forces lost"),
    "broken": Kind("forces", "batch", 38, "Troops are Broken"),
    "blockaded": Kind("war", "map", 38, "Under blockade"),
    "bombarded": Kind("war", "map", 38, "Under bombardment"),
    "faction_rose": Kind("nation", "gazette", 38, "A new faction"),
    "agents_caught": Kind("diplomacy", "covert", 36, "Your agents are caught"),
    "agents_unmasked": Kind("diplomacy", "covert", 36, "Foreign agents are caught"),
    "raided": Kind("war", "map", 36, "Raiders"),
    "accident": Kind("economy", "map", 35, "An accident"),
    "mission": Kind("leaders", "missions", 35, "A mission", good=True),
    "intruders": Kind("leaders", "missions", 35, "Intruders"),
    "gm_edit": Kind("nation", None, 35, "A change by the GM"),
    "fix_done": Kind("research", "research", 34, "A flaw is fixed", good=True),
    "debt": Kind("economy", "ledger", 34, "In debt"),
    "unpaid": Kind("economy", "ledger", 32, "Bills unpaid"),
    "spied": Kind("diplomacy", "covert", 32, "A spy reports", good=True),
    "sabotaged": Kind("diplomacy", "covert", 32, "Your agents have struck", good=True),
    "deal_off": Kind("diplomacy", "diplomacy", 30, "A deal is off"),
    "exhausted": Kind("economy", "economy", 30, "A reserve has run out"),
    "contamination_spread": Kind("nation", "map", 30, "Contamination"),
    "scavengers_gathered": Kind("war", "map", 30, "Scavengers are gathering"),
    "reserve_found": Kind("economy", "map", 28, "A find", good=True),
    "deal_proposed": Kind("diplomacy", "diplomacy", 26, "An offer"),
    "gift_received": Kind("diplomacy", "ledger", 26, "A gift", good=True),
    "truce_ended": Kind("diplomacy", "diplomacy", 26, "A truce is over"),
    "unsupplied": Kind("forces", "batch", 24, "Out of supply"),
    "claimed": Kind("war", "map", 22, "New land", good=True),
    "out_of_fuel": Kind("forces", "batch", 22, "Out of fuel"),
    "order_skipped": Kind("nation", "orders", 22, "An order was skipped"),
    "founded": Kind("nation", None, 20, "Your nation is founded", good=True),
    "built": Kind("economy", "map", 15, "Building is finished", good=True),
    "shortage": Kind("economy", "economy", 14, "Shortages"),
    "job_waiting": Kind("economy", "economy", 12, "Building is held up"),
    "designed": Kind("research", "research", 10, "A new design", good=True),
}

_ROUTINE: dict[tuple[Topic, Page | None], str] = {
    ("war", "battle"): "battle overran overrun",
    ("war", "map"): """retreated cut_off stranded cargo_lost casualties contaminated structure_damaged
        bombardment bombardment_result bombardment_missed plundered no_runway claims_wait""",
    ("war", "batch"): "blockading",
    ("marches", "map"): "route marching arrived route_blocked sent_home unloaded waiting rally_point",
    ("forces", "batch"): """rallied rally_failed fled refused split refitted repaired training_done
        training_missed experience duty_ended lane_open lane_closed regrouped""",
    ("forces", "map"): """salvaged systems_recovered beachhead_cut_off searching search_empty guards_beaten
        guards_held rumour""",
    ("forces", "forces"): "exercise bands_grew army left_out",
    ("economy", "economy"): "job_begun job_lost cancelled breakdown neglect mended",
    ("economy", "map"): "demolished survey_empty",
    ("economy", "inventions"): "special_project_short special_project_changed special_project_granted",
    ("research", "research"): """project_begun abandoned short_team rush_unfunded commitment_short tech_rolls
        frame_added reverse_engineered fix_begun fix_dropped fix_waiting fix_lapsed flaw_removed""",
    ("diplomacy", "diplomacy"): """treaty_declined offer_lapsed terms_crossed deal_offered deal_done
        deal_fulfilled gift_sent gift_short remark team nation_renamed""",
    ("diplomacy", "covert"): "agitated covert_failed",
    ("diplomacy", "actions"): "action_sent",
    ("leaders", "leaders"): """hired replaced applicants applicants_left recruiting study_done rested vetted
        liar_exposed leader_wounded leader_up leader_down leader_freed leader_renamed prisoner prisoner_gone
        ransomed ransom_asked""",
    ("leaders", "missions"): "mission_off",
    ("nation", "map"): "renamed contamination_faded",
    ("nation", None): "condition condition_ended name_refused",
    ("nation", "standings"): "public_scores",
}

KINDS = _LEADING | {key: Kind(*place) for place, keys in _ROUTINE.items() for key in keys.split()}


def kind_of(key: str) -> Kind:
    """Returns how a kind is treated. One that only an older release told is routine news of the nation."""
    return KINDS.get(key, Kind("nation", None))
