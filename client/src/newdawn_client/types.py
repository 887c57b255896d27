"""Every body of the API. Made by scripts/client-types: do not edit it."""

from __future__ import annotations

from typing import Literal, NotRequired, TypeAlias, TypedDict


class AbandonInput(TypedDict):
    """
    End a project. Its progress is lost.
    """

    type: Literal["abandon"]
    project: str
    """
    The Meta-Cap or template being researched.
    """


class Absence(TypedDict):
    """
    That a seat's player is away. With no `deputy`, the caretaker plays.

    `until` is null if the player was marked as away for missing turns.
    """

    until: str | None
    deputy: str | None


class AcceptInput(TypedDict):
    """
    Accept an offer. The first delivery is this month, from what each side has as the month begins.
    """

    type: Literal["accept"]
    deal: str
    """
    An offer or a deal.
    """


class Act(TypedDict):
    """
    An entry in the audit log. `actor` is null for what the server did by itself.
    """

    kind: str
    actor: str | None
    text: str
    created: str


class ActionInput(TypedDict):
    """
    Attempt something that no other order covers. The GM answers with a ruling.
    """

    type: Literal["action"]
    text: str
    """
    What your faction tries to do.
    """


class AddFlawInput(TypedDict):
    """
    Give a Meta-Cap a hidden flaw.
    """

    type: Literal["add_flaw"]
    faction: str
    """
    The faction, by id or by name.
    """
    metacap: str
    """
    The Meta-Cap, by id or by name.
    """
    flaw: str


WhenItem: TypeAlias = str


class AddModifierInput(TypedDict):
    """
    Change a figure for some months, such as Food by 10% for six. The faction is told.

    A custom figure is moved by the amount every month. Nobody is told if it is hidden.
    """

    type: Literal["modifier"]
    faction: str
    """
    The faction, by id or by name.
    """
    label: str
    """
    What the faction's pages call it, such as Good harvest.
    """
    stat: str
    amount: int
    op: NotRequired[Literal["percent", "add"]]
    """
    Default: `"percent"`.
    """
    when: NotRequired[list[WhenItem]]
    """
    Tags that narrow it, such as a resource for Extraction.
    """
    months: int


Admission: TypeAlias = Literal["application", "invitation", "open"]


class AgitateInput(TypedDict):
    """
    Stir up a rival's people, to lower its Domestic Support.
    """

    type: Literal["agitate"]
    faction: str
    """
    The faction to work against.
    """


class AllocateInput(TypedDict):
    """
    Hand a resource to civilians every month, which raises Domestic Support and Trade.
    """

    type: Literal["allocate"]
    amount: int
    """
    How much a month. 0 ends it.
    """
    good: str
    """
    The resource.
    """


class AnswerInput(TypedDict):
    """
    Choose what to do about a dilemma. With no answer by its deadline, its default is taken.
    """

    type: Literal["answer"]
    dilemma: str
    """
    By id or by title.
    """
    choice: str
    """
    The name of one of its choices.
    """


class Answered(TypedDict):
    """
    An answer to a proclamation. Its text is Markdown, and is empty if it was taken down.
    """

    key: str
    faction: str
    author: str
    month: int
    text: str
    taken_down: bool
    printed: str


class Appearance(TypedDict):
    """
    All that a rival can tell of a design by looking at it.
    """

    template: str
    propulsion: str | None
    armed: bool


class AppointInput(TypedDict):
    """
    Give a leader a post, or none. If the post is full, they replace its holder in the worst form.
    """

    type: Literal["appoint"]
    leader: str
    """
    The leader, by name or by an id such as L1.
    """
    post: str
    """
    A post, or none.
    """
    batch: NotRequired[str | None]
    """
    For a commander, the batch to travel with. Left out, it is the strongest that has no commander.
    """


class Appraisal(TypedDict):
    """
    A leader or an applicant, in terms that are the same under every system.
    """

    condition: Literal["dead", "down", "fit", "hurt", "lost"]
    odds: dict[str, int]


class ArrivalInput(TypedDict):
    bot: NotRequired[bool]
    """
    Mark your seat as a bot's. Default: `false`.
    """
    faction: NotRequired[str | None]
    """
    The id of the free nation that you want. With none, you are given the first.
    """


TeamItem: TypeAlias = str


class AssassinateInput(TypedDict):
    """
    Send leaders to kill whoever holds a post in a rival faction, if anyone does. They may not return.
    """

    type: Literal["assassinate"]
    team: list[TeamItem]
    """
    The leaders who go. They leave their posts for the month.
    """
    faction: str
    """
    The faction to strike at.
    """
    post: str
    """
    The post whose holder is to die.
    """


class AtWarInput(TypedDict):
    """
    Two factions are at war.
    """

    type: Literal["war"]
    negate: NotRequired[bool]
    """
    It counts when this is not so. Default: `false`.
    """
    faction: NotRequired[str]
    """
    A faction, `*` for the one that the item is for, or `anyone` for any major faction. Default: `"*"`.
    """
    other: NotRequired[str]
    """
    The enemy. `anyone` is any faction but the scavengers, who are always at war. Default: `"anyone"`.
    """


class AuditLog(TypedDict):
    acts: list[Act]
    next: str | None


class AwayDetails(TypedDict):
    """
    `played_by` is null unless the seat's holder is away. `deputy` is who has been asked, or has agreed.
    """

    played_by: Literal["caretaker", "deputy"] | None
    until: str | None
    deputy: str | None
    deputy_reads_messages: bool


class AwayPlanInput(TypedDict):
    until: str
    """
    When the seat is given back. It is at most 366 days away.
    """
    deputy: NotRequired[str | None]
    """
    The username of a friend to ask. The caretaker plays unless they agree, and until they do.
    """
    deputy_reads_messages: NotRequired[bool]
    """
    Let the friend read and write the faction's private messages, the earlier ones too. Default: `false`.
    """


class BackNumber(TypedDict):
    """
    An edition that is out. `lead_title` is null if it has no lead story.
    """

    month: int
    date: str
    lead_title: str | None


class BatchOnOffer(TypedDict):
    """
    `id` is null in the buyer's record, since it would show how many batches came before.
    """

    id: str | None
    design: str
    template: str
    parts: list[str]
    units: int


class BattleReason(TypedDict):
    """
    One thing that swayed a battle. `helped` says whether it was in the reader's favour.
    """

    kind: Literal["aim", "armor", "firepower", "flaw", "nerve", "numbers", "range", "retreat", "silence"]
    helped: bool
    text: str


class Belligerent(TypedDict):
    tag: str
    faction: str
    id: str | None
    name: str
    layer: Literal["deep", "high", "low", "shallow", "surface"]
    units: int
    disabled: int
    destroyed: int
    burnt: int
    fate: Literal["beaten", "held", "routed", "withdrew"]
    abandoned: int | None
    passengers: int | None
    silent: Literal["evading", "no_ammunition", "no_target", "out_of_range", "unarmed"] | None
    appearance: Appearance | None


class BlockadeInput(TypedDict):
    """
    Have warships lie off an enemy's coast, to cut its trade, its deals and its sea lanes.
    """

    type: Literal["blockade"]
    batch: str
    """
    One of your batches or armies.
    """
    hex: str
    """
    A hex of the enemy's coast. The ships sail to the water beside it, where they are in plain sight.
    """


class BoardInput(TypedDict):
    """
    Put a ground batch aboard a transport in its hex, or a ship in the next. It does not fight there.
    """

    type: Literal["board"]
    batch: str
    """
    One of your batches.
    """
    carrier: str
    """
    The batch that carries it.
    """


class BombardInput(TypedDict):
    """
    Have warships or aircraft attack an enemy's hex every month: its defenders, then its structures.
    """

    type: Literal["bombard"]
    batch: str
    """
    One of your batches or armies.
    """
    hex: str
    """
    An enemy's hex. Ships sail to the water beside it, and aircraft fly over it.
    """


class BotMarkInput(TypedDict):
    bot: bool


class Bottleneck(TypedDict):
    """
    What holds production back. `work` is the key of the line at fault, if the faction has such a line.
    """

    work: str | None
    text: str


class BuildInput(TypedDict):
    """
    Add units or structures to the end of the build queue.
    """

    type: Literal["build"]
    count: int
    """
    How many.
    """
    design: str
    """
    What to build.
    """
    hex: NotRequired[str | None]
    """
    Where. Left out, a suitable hex is chosen.
    """
    repeat: NotRequired[bool]
    """
    For units: start the job again, at the end of the queue, each time that it is finished. Default: `false`.
    """


class BurnInput(TypedDict):
    """
    Limit how much of a fuel your power stations may burn each month.
    """

    type: Literal["burn"]
    good: str
    """
    The fuel.
    """
    limit: int | None
    """
    The most to burn, or max for no limit.
    """


class Calendar(TypedDict):
    """
    The date of a game's month 1.
    """

    month: int
    year: int


class CalendarFeed(TypedDict):
    """
    The address of your calendar feed. Whoever has it can read your deadlines.
    """

    address: str


class CancelInput(TypedDict):
    """
    Take a job out of the build queue. Its materials come back, and its Industry is lost.
    """

    type: Literal["cancel"]
    job: str
    """
    A job in the build queue.
    """


class CashInput(TypedDict):
    """
    Turn Gold, Silver or Gems into Wealth.
    """

    type: Literal["cash"]
    amount: int
    """
    How much to cash.
    """
    good: str
    """
    What to cash.
    """


class ChangeBatchInput(TypedDict):
    """
    Move a batch, change its figures or remove it. What is left out stays, and its cargo goes with it.
    """

    type: Literal["batch"]
    faction: str
    """
    The faction, by id or by name.
    """
    batch: str
    hex: NotRequired[str | None]
    units: NotRequired[int | None]
    disabled: NotRequired[int | None]
    morale: NotRequired[int | None]
    training: NotRequired[int | None]
    veterancy: NotRequired[int | None]
    remove: NotRequired[bool]
    """
    Default: `false`.
    """


class ChangeFigureInput(TypedDict):
    """
    Raise, lower or set a custom figure. It stops at its limits.
    """

    type: Literal["figure"]
    faction: str
    """
    The faction, by id or by name.
    """
    figure: str
    """
    The custom figure, by key or by name.
    """
    amount: int
    how: NotRequired[Literal["add", "set"]]
    """
    Default: `"add"`.
    """
    label: NotRequired[str | None]
    """
    What the faction's pages call the change if the figure is shown, such as Coronation.
    """


Feature: TypeAlias = str


class ChangeHexInput(TypedDict):
    """
    Change anything about a hex. What is left out stays.
    """

    type: Literal["hex"]
    hex: str
    terrain: NotRequired[str | None]
    features: NotRequired[list[Feature] | None]
    owner: NotRequired[str | None]
    """
    A faction, or `nobody`. A hex changes hands with its structures and the people housed there.
    """
    reserves: NotRequired[dict[str, int] | None]
    """
    The known reserves that are left there. This replaces the whole list.
    """
    undiscovered: NotRequired[dict[str, int] | None]
    """
    The reserves that prospecting could find there. This replaces the whole list.
    """
    contamination: NotRequired[dict[str, int] | None]


class ChangeLeaderInput(TypedDict):
    """
    Change a character, or remove them. What is left out stays.
    """

    type: Literal["leader"]
    faction: str
    """
    The faction, by id or by name.
    """
    leader: str
    name: NotRequired[str | None]
    attributes: NotRequired[dict[str, int]]
    skills: NotRequired[dict[str, int]]
    """
    Their skills, as their employer sees them.
    """
    gear: NotRequired[str | None]
    post: NotRequired[str | None]
    salary: NotRequired[int | None]
    captor: NotRequired[str | None]
    """
    The faction that holds them, or none.
    """
    patron: NotRequired[str | None]
    """
    The rival that they secretly serve, or none.
    """
    remove: NotRequired[bool]
    """
    Default: `false`.
    """


class ChangePeopleInput(TypedDict):
    """
    Change Domestic Support, the citizens, the capital or the name. What is left out stays.
    """

    type: Literal["people"]
    faction: str
    """
    The faction, by id or by name.
    """
    support: NotRequired[int | None]
    """
    Domestic Support, from 0 to 100.
    """
    citizens: NotRequired[int | None]
    capital: NotRequired[str | None]
    name: NotRequired[str | None]
    add_support: NotRequired[int | None]
    """
    Added to Domestic Support, which stays between 0 and 100.
    """
    add_citizens: NotRequired[int | None]
    """
    Added to the citizens, who cannot go below 0.
    """


class ChangeSpecialProjectInput(TypedDict):
    """
    Change how long a special project takes, or whether it runs. What is left out stays.
    """

    type: Literal["change_special_project"]
    faction: str
    """
    The faction, by id or by name.
    """
    special_project: str
    months: NotRequired[int | None]
    """
    All the months that it takes, counting those that are done.
    """
    status: NotRequired[Literal["running", "paused", "finished", "cancelled"] | None]
    """
    Marking it finished brings its reward at the end of the month.
    """


class ChangeStocksInput(TypedDict):
    """
    Give goods, take them away, or say how much is held.
    """

    type: Literal["stocks"]
    faction: str
    """
    The faction, by id or by name.
    """
    goods: dict[str, int]
    how: NotRequired[Literal["add", "set"]]
    """
    Adding a negative amount takes it away. Default: `"add"`.
    """


class ChangeStructureInput(TypedDict):
    """
    Damage, mend or remove a structure.
    """

    type: Literal["structure"]
    faction: str
    """
    The faction, by id or by name.
    """
    structure: str
    damage: NotRequired[int | None]
    """
    Its damage, in points of Health.
    """
    remove: NotRequired[bool]
    """
    Default: `false`.
    """


class ChannelSettingsInput(TypedDict):
    editions: NotRequired[bool]
    """
    Each month's gazette, once the month is published. Default: `true`.
    """
    map: NotRequired[bool]
    """
    The map that every player has, with each edition. Default: `true`.
    """
    deadlines: NotRequired[bool]
    """
    A deadline that has changed, and who is awaited as one nears. Default: `true`.
    """
    proclamations: NotRequired[bool]
    """
    Default: `true`.
    """
    rolls: NotRequired[bool]
    """
    The GM's public rolls, and those that are revealed to everyone. Default: `true`.
    """
    warning_hours: NotRequired[int]
    """
    How long before a deadline to say who is awaited. Default: `12`.
    """
    webhook: NotRequired[str]
    """
    A Discord webhook's URL. Leave it out to keep the one that the game has.
    """


class ChannelState(TypedDict):
    """
    A game's Discord channel, and what is posted to it.
    """

    editions: bool
    """
    Each month's gazette, once the month is published.
    """
    map: bool
    """
    The map that every player has, with each edition.
    """
    deadlines: bool
    """
    A deadline that has changed, and who is awaited as one nears.
    """
    proclamations: bool
    rolls: bool
    """
    The GM's public rolls, and those that are revealed to everyone.
    """
    warning_hours: int
    """
    How long before a deadline to say who is awaited.
    """
    connected: bool
    fault: str | None
    """
    Why its webhook is not used any more.
    """


class Choice(TypedDict):
    value: str
    label: str


class CivilWar(TypedDict):
    against: str
    since: int


class Clash(TypedDict):
    hex: str
    where: str
    victors: list[str]
    losses: dict[str, int]
    overrun: bool


class ClosedCoast(TypedDict):
    """
    The blockade that a faction is under.
    """

    by: list[str]
    waters: list[str]
    closed: int
    coast: int
    trade: int
    support: int
    ports_shut: bool


class CoPlayerInvitation(TypedDict):
    code: str
    expires: str


class ColourChoiceInput(TypedDict):
    colour: str
    """
    Such as #d2561e.
    """


class CommitInput(TypedDict):
    """
    Assign Research to advancing technology, every month. It buys rolls in December.
    """

    type: Literal["commit"]
    points: int
    """
    Research a month, after the multiplier. It can be lowered only in January.
    """
    focus: NotRequired[str | None]
    """
    A subcategory that successes are more likely to favour.
    """


class ComplaintInput(TypedDict):
    complaint: str


class ComputerChoice(TypedDict):
    strategy: Literal["builder", "conqueror", "scientist", "trader", "caretaker", "random", "idle"] | None
    """
    Null frees the seat for a player.
    """
    difficulty: Literal["easy", "normal", "hard"]
    """
    How well it plays. No level gets a bonus.
    """


class ComputerChoiceInput(TypedDict):
    strategy: Literal["builder", "conqueror", "scientist", "trader", "caretaker", "random", "idle"] | None
    """
    Null frees the seat for a player.
    """
    difficulty: NotRequired[Literal["easy", "normal", "hard"]]
    """
    How well it plays. No level gets a bonus. Default: `"normal"`.
    """


class Concern(TypedDict):
    """
    Something that needs a player's attention.

    `place` is where it can be put right, and `subject` the batch or the hex that it is about.
    """

    kind: str
    gravity: Literal["advice", "attention", "danger"]
    text: str
    place: Literal[
        "building",
        "dilemmas",
        "forces",
        "leaders",
        "map",
        "messages",
        "mobilisation",
        "offers",
        "orders",
        "production",
        "research",
    ]
    subject: str | None


class Contact(TypedDict):
    """
    A rival's batch or structure, as it looks from outside.
    """

    tag: str
    faction: str
    template: str
    propulsion: str | None
    armed: bool
    units: int
    refinement: int


class Correspondent(TypedDict):
    faction: str
    name: str


class CustomFigure(TypedDict):
    """
    A number that every faction has. Only the GM and the plot give it a meaning.
    """

    name: str
    shown: Literal["all", "hidden", "owner"]
    description: str
    start: int
    lowest: int
    highest: int
    monthly: int
    events: dict[str, int]


class Deceit(TypedDict):
    """
    What a leader hides: a `skill` that is `boast` lower than they say, a secret `patron`, or both.
    """

    skill: str | None
    boast: int
    patron: str | None


class DeclareWarInput(TypedDict):
    """
    Go to war, from this month. Breaking a truce or a trade treaty costs Domestic Support.
    """

    type: Literal["war"]
    faction: str
    """
    The other faction.
    """


class DeclineInput(TypedDict):
    """
    Turn down the offer of a treaty. It is free, and the other side is told.
    """

    type: Literal["decline"]
    faction: str
    """
    The other faction.
    """
    treaty: Literal["peace", "alliance", "trade"]
    """
    The treaty that was offered.
    """


class Defect(TypedDict):
    """
    A flaw, and the Meta-Cap that had it first. Once found, it is known in all that inherited it.
    """

    flaw: str
    origin: str


class DefineFigureInput(TypedDict):
    """
    Make up a figure that every faction has, such as Legitimacy.
    """

    name: str
    shown: NotRequired[Literal["hidden", "owner", "all"]]
    """
    Hidden from every player, shown to each faction for itself, or shown to all for every faction. Default: `"hidden"`.
    """
    description: NotRequired[str | None]
    """
    What it stands for. Players read this if the figure is shown.
    """
    start: NotRequired[int]
    """
    The value with which a faction begins. Default: `0`.
    """
    lowest: NotRequired[int]
    """
    Default: `0`.
    """
    highest: NotRequired[int]
    """
    Default: `100`.
    """
    monthly: NotRequired[int]
    """
    What is added every month. Default: `0`.
    """
    events: NotRequired[dict[str, int]]
    """
    What is added when an event strikes the faction.
    """
    type: Literal["define_figure"]
    replaces: NotRequired[str | None]
    """
    A figure, by key or by name, whose definition this takes the place of. Its values are kept.
    """


class DemandInput(TypedDict):
    """
    Set a prisoner's ransom, from next month. At 0 they go free, and at max they cannot be ransomed.
    """

    type: Literal["demand"]
    price: int | None
    """
    The ransom, in Wealth.
    """
    prisoner: str
    """
    The prisoner, by name or by tag.
    """


class DemolishInput(TypedDict):
    """
    Pull down a structure, to free its plot and end its upkeep from next month.
    """

    type: Literal["demolish"]
    structure: str
    """
    The structure to pull down.
    """


class DeputyAnswerInput(TypedDict):
    agree: bool


class DeputyRequest(TypedDict):
    """
    A player's request that you play their seat while they are away.
    """

    game: str
    game_name: str
    faction: str
    name: str
    player: str
    until: str | None


class DeputyRequests(TypedDict):
    requests: list[DeputyRequest]


class DesignSheet(TypedDict):
    """
    The figures of a design, as its owner believes them to be.
    """

    stats: dict[str, int]
    weapons: list[dict[str, int]]
    slots_used: int
    months: int
    price: dict[str, int]
    upkeep: dict[str, int]


class DetachInput(TypedDict):
    """
    Take batches out of their armies. They keep their orders, and wait for nobody.
    """

    type: Literal["detach"]
    batches: list[str]
    """
    The batches that leave. An army's name stands for all of its batches.
    """


class DirectBatchInput(TypedDict):
    """
    Give a Broken batch its orders, in place of its own flight or defection, until it rallies.
    """

    type: Literal["direct_batch"]
    faction: str
    """
    The faction, by id or by name.
    """
    batch: str
    hex: NotRequired[str | None]
    """
    Where it marches. Left out, it stands still.
    """
    defect_to: NotRequired[str | None]


class Direction(TypedDict):
    """
    What the GM has a Broken batch do, in place of the computer.
    """

    hex: str | None
    defect_to: str | None


class DisbandInput(TypedDict):
    """
    Send a batch's crews back to civilian life, at home or if it is cut off. Its equipment is lost.
    """

    type: Literal["disband"]
    batch: str
    """
    One of your batches.
    """


class DismissInput(TypedDict):
    """
    Let a leader or an applicant go for good, or give up a prisoner for lost.
    """

    type: Literal["dismiss"]
    leader: str
    """
    The leader, by name or by an id such as L1.
    """


class Dossier(TypedDict):
    """
    Some of a rival's figures as they stood in `month`, by topic and then by name.
    """

    month: int
    findings: dict[str, dict[str, int]]
    caps: list[str]


class DraftTextInput(TypedDict):
    place: str
    """
    Any name for what it is a draft of, in ASCII.
    """
    text: str
    """
    Empty text discards the draft.
    """


Material: TypeAlias = str


class DropFixInput(TypedDict):
    """
    Cancel a fix. Its unfinished research is lost, and what it has finished stays.
    """

    type: Literal["drop"]
    fix: str
    """
    The design or Meta-Cap that is being fixed.
    """


class Duty(TypedDict):
    """
    What a ship or an aircraft does to a hex every month, once it is there.
    """

    kind: Literal["blockade", "bombard", "supply"]
    hex: str


class EditSummary(TypedDict):
    id: int
    month: int
    at: str
    summary: str
    reason: str
    author: str
    undoes: int | None
    created: str


class EditionList(TypedDict):
    editions: list[BackNumber]
    next: str | None


class Episode(TypedDict):
    """
    A piece of the plot in a faction's report.
    """

    kind: Literal["achieved", "answer", "dilemma", "event", "failed", "objective"]
    title: str
    text: str
    remark: str
    effects: list[str]
    handle: str | None


class Epitaph(TypedDict):
    month: int
    name: str
    fate: str


class EquipInput(TypedDict):
    """
    Buy a leader a weapon, armor or other gear. A new weapon or armor replaces the old.
    """

    type: Literal["equip"]
    leader: str
    """
    The leader, by name or by an id such as L1.
    """
    gear: str
    """
    What to buy, from the tables of the game's character system.
    """


class Evaluation(TypedDict):
    size: int
    cost: int
    rating: int
    months: int
    flaw_rolls: int
    rush_rolls: int
    flaw_chance: int
    warnings: list[str]


class Event(TypedDict):
    """
    Something that happened, told to the faction `to` or else only to the GM.

    `kind` is a stable code for programs.
    """

    kind: str
    text: str
    to: str | None
    warning: bool
    subject: str | None
    hex: str | None
    batches: list[str]


class ExpectedLoss(TypedDict):
    """
    The average losses of one force, in hundredths of a unit.
    """

    name: str
    units: int
    disabled: int
    destroyed: int


class Extent(TypedDict):
    """
    The shape of the map, which everyone knows. Every hex is within `radius` of `centre`.
    """

    centre: str
    radius: int
    spans: list[tuple[str, str]]


class FactionChoiceInput(TypedDict):
    name: str


Hex: TypeAlias = str


class FeatureStrokeInput(TypedDict):
    """
    Add or erase one feature. Other features stay.
    """

    hexes: list[Hex]
    land_only: NotRequired[bool]
    """
    Leave out those of the hexes that are water. Default: `false`.
    """
    brush: Literal["feature"]
    feature: str
    erase: NotRequired[bool]
    """
    Default: `false`.
    """


class FigureHeading(TypedDict):
    """
    `shown` says which players see a custom figure, and is null for any other.
    """

    key: str
    name: str
    shown: Literal["all", "hidden", "owner"] | None


class FigureIsInput(TypedDict):
    """
    A figure of a faction is above or below a value.
    """

    type: Literal["figure"]
    negate: NotRequired[bool]
    """
    It counts when this is not so. Default: `false`.
    """
    faction: NotRequired[str]
    """
    A faction, `*` for the one that the item is for, or `anyone` for any major faction. Default: `"*"`.
    """
    figure: str
    """
    By key or by name: support, citizens, land, units, structures, score, objectives, a good, a technology
    such as `physics_level`, or a custom figure.
    """
    compare: NotRequired[Literal["at_least", "at_most", "above", "below"]]
    """
    Default: `"at_least"`.
    """
    value: int


class FigureModifier(TypedDict):
    """
    A change that is made every month. A percentage is of the figure's value.
    """

    amount: int
    op: Literal["add", "percent"]
    until: int


class Firing(TypedDict):
    """
    What has come of one item for one faction.
    """

    month: int
    handle: str | None
    answer: str | None
    answered: int | None
    by_default: bool
    skipped: list[str]


class Fix(TypedDict):
    """
    A fix under way. It has the id and the name of the design or Meta-Cap that is being fixed.
    """

    id: str
    name: str
    parts: dict[str, str]
    designs: dict[str, str | None]
    started: list[str]


class FixFlawsInput(TypedDict):
    """
    Research the known flaws out of a design or a Meta-Cap, draw up the revised designs, and refit.

    It goes on from month to month until all that is in service or on order has been refitted.
    """

    type: Literal["fix"]
    flawed: str
    """
    A design, for all its flawed parts, or a Meta-Cap, for all the designs that have it.
    """
    doublings: NotRequired[int]
    """
    Each doubling of funds doubles progress, and risks hidden flaws. Default: `0`.
    """


class Flag(TypedDict):
    """
    A pattern and a device on the nation's colour. A colour that is null is black or white, to suit.
    """

    pattern: Literal[
        "band",
        "border",
        "canton",
        "cross",
        "diagonal",
        "halves",
        "pillar",
        "plain",
        "saltire",
        "stripes",
        "wedge",
    ]
    pattern_colour: str | None
    device: Literal[
        "bolt",
        "chevrons",
        "cross",
        "crown",
        "diamond",
        "drop",
        "moon",
        "none",
        "pine",
        "star",
        "sunrise",
        "tower",
    ]
    device_colour: str | None


class FlagChoiceInput(TypedDict):
    """
    A pattern and a device, on the nation's colour.
    """

    pattern: NotRequired[
        Literal[
            "plain",
            "halves",
            "band",
            "pillar",
            "stripes",
            "diagonal",
            "cross",
            "saltire",
            "wedge",
            "canton",
            "border",
        ]
    ]
    """
    Default: `"plain"`.
    """
    pattern_colour: NotRequired[str | None]
    """
    Null for black or white, whichever shows better.
    """
    device: NotRequired[
        Literal[
            "sunrise",
            "star",
            "tower",
            "bolt",
            "diamond",
            "chevrons",
            "moon",
            "cross",
            "pine",
            "drop",
            "crown",
            "none",
        ]
    ]
    """
    Default: `"none"`.
    """
    device_colour: NotRequired[str | None]
    """
    Null for black or white, whichever shows better.
    """


class FormArmyInput(TypedDict):
    """
    Form an army, or add batches to one. It takes one order for all of them, and arrives together.
    """

    type: Literal["army"]
    batches: list[str]
    """
    Its batches, which leave any other army. An army's name stands for all of its batches.
    """
    name: str
    """
    A new name, or that of an army which they join. Rivals never learn it.
    """


Trait: TypeAlias = str


class FoundInput(TypedDict):
    """
    Create your faction, in its first month, by spending points on technology and traits.
    """

    type: Literal["found"]
    preset: NotRequired[str | None]
    """
    A ready purchase, to which the rest is added.
    """
    raises: NotRequired[dict[str, int]]
    """
    The levels to add to each subcategory of technology.
    """
    traits: NotRequired[list[Trait]]
    """
    Advantages cost points, and disadvantages give some back.
    """


class GiveInput(TypedDict):
    """
    Send goods or Wealth to another faction, once. Nothing can be given on credit.
    """

    type: Literal["give"]
    to: str
    """
    The faction that receives it.
    """
    amount: int
    """
    How much to send.
    """
    good: str
    """
    What to send.
    """


ToItem: TypeAlias = str


class GmOpeningInput(TypedDict):
    text: str
    to: list[ToItem]
    """
    Factions, by id or name, or `gm` for the GM.
    """
    title: NotRequired[str | None]
    """
    With none, it joins the untitled conversation of just these correspondents.
    """
    sender: NotRequired[str]
    """
    `gm`, or the id or name of a faction that has no player. Default: `"gm"`.
    """


class GmReplyInput(TypedDict):
    text: str
    sender: NotRequired[str]
    """
    `gm`, or the id or name of a faction that has no player. Default: `"gm"`.
    """


class GrantMetaCapInput(TypedDict):
    """
    Give a researched Meta-Cap with no flaws, whatever technology it needs.
    """

    type: Literal["metacap"]
    faction: str
    """
    The faction, by id or by name.
    """
    name: str
    kind: str
    caps: NotRequired[dict[str, int]]
    proven: NotRequired[bool]
    """
    A proven Meta-Cap is a safe base for a larger one. Default: `true`.
    """


class GrantSpecialProjectInput(TypedDict):
    """
    Give a faction a special project, which it pays for month by month.
    """

    name: str
    text: NotRequired[str | None]
    """
    What it is, and what it will bring. The faction reads this.
    """
    cost: dict[str, int]
    """
    What it costs each month.
    """
    months: int
    """
    How long it takes if each month is paid in full.
    """
    paused: NotRequired[bool]
    """
    Nothing is paid until the player chooses to start it. Default: `false`.
    """
    flaw: NotRequired[str | None]
    """
    A hidden flaw. The faction reads this only when the work should be over.
    """
    overrun: NotRequired[int]
    """
    The months of work that the hidden flaw adds. Default: `0`.
    """
    type: Literal["special_project"]
    faction: str
    """
    The faction, by id or by name.
    """


class Grievance(TypedDict):
    """
    A wrong that another faction did.

    `attack` is a declaration of war, and `treachery` one that broke a truce or a treaty. `plot` is a covert
    operation, other than spying, whose agents were caught.
    """

    month: int
    by: str
    wrong: Literal["attack", "attack_on_ally", "broken_deal", "plot", "treachery"]


class Ground(TypedDict):
    """
    What the old map shows of a hex.
    """

    terrain: str
    features: list[str]


class GuessedPartInput(TypedDict):
    type: str
    caps: NotRequired[dict[str, int]]


class HaltInput(TypedDict):
    """
    Have a batch or an army hold where it is. It ends a march, a bombardment, a blockade or supply.
    """

    type: Literal["halt"]
    batch: str
    """
    One of your batches or armies.
    """


class Headline(TypedDict):
    """
    One piece of news, with a `kind` that is a stable code for programs.
    """

    kind: Literal[
        "alliance",
        "alliance_ended",
        "civil_war",
        "civil_war_over",
        "fallen",
        "first_edition",
        "last_months",
        "new_faction",
        "new_year",
        "peace",
        "quiet",
        "renamed",
        "story",
        "trade",
        "trade_ended",
        "victory",
        "war",
        "war_goes_on",
        "world_event",
    ]
    weight: int
    title: str
    text: str
    factions: list[str]


class HealLeaderInput(TypedDict):
    """
    Give a remedy, or days of rest. With neither, all that is not permanent is undone, even death.
    """

    type: Literal["heal_leader"]
    faction: str
    """
    The faction, by id or by name.
    """
    seed: NotRequired[int]
    """
    The seed of the dice. Another number gives other rolls. Default: `0`.
    """
    leader: str
    remedy: NotRequired[str | None]
    days: NotRequired[int | None]


class HideRelicInput(TypedDict):
    """
    Hide a relic in ruins, in place of any that is there.
    """

    type: Literal["relic"]
    hex: str
    relic: str
    """
    One of the ruleset's kinds of relic. House rules can add more.
    """
    name: NotRequired[str | None]
    count: NotRequired[int | None]
    """
    How many systems its finder gets.
    """
    guards: NotRequired[int | None]
    """
    Their strength, in Industry. Left out, this and the two above are those of its kind.
    """
    rumoured: NotRequired[bool]
    """
    Whether every faction hears roughly where it is. Default: `false`.
    """


class HireInput(TypedDict):
    """
    Take on an applicant. They fill the post that they applied for, if it is vacant.
    """

    type: Literal["hire"]
    leader: str
    """
    The leader, by name or by an id such as L1.
    """


class History(TypedDict):
    """
    Each figure as each of `months` ended. A month that was only just published may not be in it yet.
    """

    months: list[int]
    status: dict[str, list[int]]
    stocks: dict[str, list[int]]


class HoldsPlaceInput(TypedDict):
    """
    A faction holds a place.
    """

    type: Literal["holds"]
    negate: NotRequired[bool]
    """
    It counts when this is not so. Default: `false`.
    """
    faction: NotRequired[str]
    """
    A faction, `*` for the one that the item is for, or `anyone` for any major faction. Default: `"*"`.
    """
    place: str
    """
    A place's name, or a hex's label.
    """


OnlyForItem: TypeAlias = str


class HouseRulesInput(TypedDict):
    toml: str
    """
    Laid over the rules in force.
    """
    only_for: NotRequired[list[OnlyForItem]]
    """
    Factions, by id or by name. What the change adds is known to, and usable by, only these.
    """


class Idle(TypedDict):
    """
    An army or a batch with no march, duty, training or order to hold.
    """

    called: str
    title: str
    hex: str
    batches: list[str]
    is_army: bool


class IdleForces(TypedDict):
    idle: list[Idle]


class InboxItem(TypedDict):
    """
    One thing in the inbox.

    `key` is an action's key, a conversation's id or a dispute's number. `state` is an action's state, or
    `open` or `done`. `opening` is the start of its text, as Markdown.
    """

    kind: Literal["action", "dispute", "mail"]
    key: str
    faction: str
    name: str
    month: int
    title: str
    opening: str
    state: str
    awaits: bool
    unread: int
    action: str | None


class Incident(TypedDict):
    """
    A world event that strikes as the coming month begins.
    """

    event: str
    hex: str
    announced: bool


class InventInput(TypedDict):
    """
    Propose a new cap or a special project. The GM prices it, for your faction alone.
    """

    type: Literal["invent"]
    text: str
    """
    What it is, and what you hope that it will do.
    """
    kind: Literal["cap", "project"]
    """
    A cap is a new ability for your Meta-Caps. A project is a great work, paid for month by month.
    """
    name: str
    """
    What to call it.
    """
    months: NotRequired[int | None]
    """
    For a project, how many months you think it should take.
    """
    cost: NotRequired[dict[str, int]]
    """
    For a project, what you offer to pay each month.
    """


class Item(TypedDict):
    """
    One unit or structure that has been begun.
    """

    industry: int
    months: int


class ItemFiredInput(TypedDict):
    """
    An earlier item has fired for a faction. An item with this condition is its sequel.
    """

    type: Literal["item"]
    negate: NotRequired[bool]
    """
    It counts when this is not so. Default: `false`.
    """
    faction: NotRequired[str]
    """
    A faction, `*` for the one that the item is for, or `anyone` for any major faction. Default: `"*"`.
    """
    item: str
    """
    The earlier item's id.
    """
    answer: NotRequired[str | None]
    """
    The choice that was taken or, for an objective, `achieved` or `failed`. Left out, firing is enough.
    """
    after: NotRequired[int]
    """
    The months that must have passed since. Default: `0`.
    """


class Job(TypedDict):
    id: str
    design: str
    hex: str
    waiting: int
    begun: list[Item]
    repeat: int


class JoiningInput(TypedDict):
    bot: NotRequired[bool]
    """
    Mark your seat as a bot's. Default: `false`.
    """
    faction: NotRequired[str | None]
    """
    The id of the free nation that you want. With none, you are given the first.
    """
    message: NotRequired[str | None]
    """
    For the GM, where the game takes applications.
    """


class KeptPost(TypedDict):
    place: str
    text: str
    updated: str


class KeptPostList(TypedDict):
    drafts: list[KeptPost]
    next: str | None


Kind: TypeAlias = Literal["announcement", "failed", "held", "missed", "narrative", "published", "rolled_back"]


class KitbashInput(TypedDict):
    """
    Assemble units from salvaged systems, one of each part for each unit, for a little Industry.
    """

    type: Literal["kitbash"]
    count: int
    """
    How many units.
    """
    design: str
    """
    A unit design whose every part you hold in salvage.
    """


class Lane(TypedDict):
    """
    The sea lane that a batch keeps to a shore.
    """

    batch: str
    shore: str
    state: Literal["blockaded", "open", "raided", "too_far"]
    hexes: list[str]


class Line(TypedDict):
    """
    One line of a story. `detail` has the figures of someone on `side`, hidden from the other side.
    """

    text: str
    side: NotRequired[int | None]
    dice: NotRequired[list[int]]
    detail: NotRequired[str]
    heading: NotRequired[bool]
    """
    Default: `false`.
    """
    private: NotRequired[bool]
    """
    Default: `false`.
    """


class MergeInput(TypedDict):
    """
    Join two batches of one design in one hex. Morale and experience are averaged, and damage adds up.
    """

    type: Literal["merge"]
    batch: str
    """
    One of your batches.
    """
    into: str
    """
    The batch that remains.
    """


class MetaCapOnOffer(TypedDict):
    """
    `id` is null in the buyer's record. `flaws` are those that the seller knows of.
    """

    id: str | None
    name: str
    type: str
    caps: dict[str, int]
    flaws: list[str]


class MetaCapQueryInput(TypedDict):
    type: str
    caps: NotRequired[dict[str, int]]
    base: NotRequired[dict[str, int] | None]
    """
    The caps of an earlier Meta-Cap of the same type, which is taken as proven.
    """
    doublings: NotRequired[int]
    """
    Default: `0`.
    """


class MetaCapSheet(TypedDict):
    size: int
    cost: int
    rating: int
    proven: bool


class MobiliseInput(TypedDict):
    """
    Set how much Industry or Research works for you each month. The rest earns Wealth.
    """

    type: Literal["mobilise"]
    flow: Literal["industry", "research"]
    """
    Industry or Research.
    """
    points: int
    """
    Points a month. Research is counted before the multiplier.
    """


class Modifier(TypedDict):
    """
    An addition or a percentage on a stat. It counts only where every tag in `when` holds.
    """

    stat: str
    amount: int
    op: Literal["add", "percent"]
    when: list[str]
    label: str


class MonthReachedInput(TypedDict):
    """
    The game has reached a month.
    """

    type: Literal["month"]
    negate: NotRequired[bool]
    """
    It counts when this is not so. Default: `false`.
    """
    turn: int
    """
    The month's number, from 1.
    """


class Mount(TypedDict):
    metacap: str
    holds: list[str]


class MoveInput(TypedDict):
    """
    Send a batch or an army to a hex by the quickest way that you know. A carried batch disembarks.
    """

    type: Literal["move"]
    batch: str
    """
    One of your batches or armies.
    """
    hex: str
    """
    Where to. An aircraft sent where there is no runway flies there and back every month.
    """
    via: NotRequired[list[str]]
    """
    Waypoints, which it passes in this order on the way.
    """


class Movement(TypedDict):
    now: int
    change: int


class NameLeaderInput(TypedDict):
    """
    Give a leader a new name, from next month. It changes nothing else about them.
    """

    type: Literal["call"]
    leader: str
    """
    The leader, by name or by an id such as L1.
    """
    name: str
    """
    Their new name.
    """


class NameNationInput(TypedDict):
    """
    Give your nation a new name. Everyone is told, and uses it from next month.
    """

    type: Literal["name"]
    name: str
    """
    The nation's new name.
    """


class NarrationInput(TypedDict):
    text: str | Literal[""]
    """
    It replaces what was there.
    """
    faction: NotRequired[str | None]
    """
    Who reads it. By default, everyone.
    """


class NationHistory(TypedDict):
    """
    `score`, `hexes`, `citizens` and `support` as each month ended, and 0 before the faction arose.
    """

    faction: str
    figures: dict[str, list[int]]


class NationProfile(TypedDict):
    """
    A nation with its factbook, which is Markdown. `version` changes whenever the factbook does.
    """

    faction: str
    name: str
    fallen: bool
    colour: str
    flag: Flag
    picture: str | None
    factbook: str
    version: str


class NationSummary(TypedDict):
    """
    A nation's name, colour and flag. `picture` is the key of an uploaded flag, which pages show first.
    """

    faction: str
    name: str
    fallen: bool
    colour: str
    flag: Flag
    picture: str | None


class NeonCharacter(TypedDict):
    system: Literal["neon"]
    name: str
    attributes: dict[str, int]
    skills: NotRequired[dict[str, int]]
    weapon: NotRequired[str | None]
    armor: NotRequired[str | None]
    physical: NotRequired[int]
    """
    Default: `0`.
    """
    stun: NotRequired[int]
    """
    Default: `0`.
    """
    dying: NotRequired[bool]
    """
    Default: `false`.
    """
    dead: NotRequired[bool]
    """
    Default: `false`.
    """
    flaw: NotRequired[str | None]
    lapsed: NotRequired[bool]
    """
    Default: `false`.
    """
    impressions: NotRequired[dict[str, int]]
    hours: NotRequired[dict[str, int]]


Fit: TypeAlias = str


class NewCapInput(TypedDict):
    """
    Its effects and its price count once for each level.
    """

    name: str
    summary: str
    """
    What the faction's rulebook and designer say of it.
    """
    fits: list[Fit]
    """
    The kinds or types of Meta-Cap that can have it.
    """
    host: NotRequired[Literal["unit", "structure"] | None]
    """
    Whether it works only in units or only in structures. Left out, it works in both.
    """
    max_level: NotRequired[int]
    """
    Default: `3`.
    """
    percents: NotRequired[dict[str, int]]
    """
    The stats that each level changes by a percentage.
    """
    amounts: NotRequired[dict[str, int]]
    """
    The stats that each level adds an amount to.
    """
    extra_cost: NotRequired[int]
    """
    What each level adds to a design's cost, on top of the 1 that any cap adds. Default: `0`.
    """
    needs: NotRequired[dict[str, int]]
    """
    The goods that each level needs for every unit or structure built, in hundredths.
    """
    requires: NotRequired[dict[str, int]]
    """
    The technology that the faction needs before it can research the cap.
    """
    hidden_flaw: NotRequired[str | None]
    """
    Every new Meta-Cap with the cap has this flaw, and its owner must find it out.
    """


class NewFactionInput(TypedDict):
    """
    Found a faction on the emptiest ground, under a truce, with a free seat for a player.
    """

    type: Literal["faction"]
    name: str
    take_land: NotRequired[bool]
    """
    If there is no room, use hexes that others hold and have nothing on. Default: `false`.
    """


class NicknameInput(TypedDict):
    """
    Give a batch a name, which serves in orders in place of its id. Rivals never learn it.
    """

    type: Literal["nickname"]
    batch: str
    """
    One of your batches.
    """
    name: str
    """
    Its name, or none to take its name away.
    """


class Notes(TypedDict):
    """
    Your private notes on a game, in Markdown. `version` changes whenever the text does.
    """

    text: str
    version: str


class NoticeText(TypedDict):
    turn: str | None
    kind: Kind
    title: str
    text: str
    created: str
    markdown: bool


class Observation(TypedDict):
    month: int
    contacts: list[Contact]
    wrecks: int


class Offer(TypedDict):
    by: str
    to: str
    treaty: Literal["alliance", "peace", "trade"]
    until: int
    terms: str


Batch1: TypeAlias = str


Metacap: TypeAlias = str


class OfferDealInput(TypedDict):
    """
    Offer an exchange. It can be accepted from next month, and then happens whole or not at all.
    """

    type: Literal["offer"]
    faction: str
    """
    The other faction.
    """
    goods: NotRequired[dict[str, int]]
    """
    Goods and Wealth that you give.
    """
    hexes: NotRequired[list[str]]
    """
    Hexes that you give, with their structures and people.
    """
    batches: NotRequired[list[Batch1]]
    """
    Batches that you give, with their crews.
    """
    metacaps: NotRequired[list[Metacap]]
    """
    Meta-Caps that you teach, flaws included. Those that you know of are declared.
    """
    price: NotRequired[dict[str, int]]
    """
    Goods and Wealth that you get.
    """
    land: NotRequired[list[str]]
    """
    Hexes that you get.
    """
    months: NotRequired[int]
    """
    For how many months it is repeated. Only goods and Wealth can be. Default: `1`.
    """


class OldMap(TypedDict):
    """
    The terrain and features of every hex as the game began. It is empty in a game with full fog.
    """

    grounds: list[Ground]
    columns: dict[str, list[int]]


class OnEarth(TypedDict):
    """
    The part of the Earth that a map was drawn from, and the size that was asked for.
    """

    latitude: float
    longitude: float
    width_km: float
    height_km: float
    hexes: int | None


class OpeningInput(TypedDict):
    text: str
    to: list[ToItem]
    """
    Factions, by id or name, or `gm` for the GM.
    """
    title: NotRequired[str | None]
    """
    With none, it joins the untitled conversation of just these correspondents.
    """


class Option(TypedDict):
    name: str
    text: str


class OrderOption(TypedDict):
    """
    One kind of order, and what can be chosen in it.

    `choices` are by field. It is not `available` if a field that it needs has none.
    """

    type: str
    summary: str
    usage: str
    example: str
    available: bool
    choices: dict[str, list[Choice]]


class OrderOptions(TypedDict):
    options: list[OrderOption]


class Overridden(TypedDict):
    stream: str
    key: str
    dice: list[int]
    reason: str


class OverridingInput(TypedDict):
    """
    A change to one roll of a held result.

    Give `dice` or, for a check, the `result` that is wanted. With neither, an override is withdrawn.
    """

    stream: str
    key: str
    dice: NotRequired[list[int]]
    result: NotRequired[Literal["critical success", "success", "failure", "critical failure"] | None]
    reason: str
    """
    Shown beside the roll to whoever may see that roll.
    """


class OwnDispute(TypedDict):
    """
    A dispute that your seat has raised. `finding` is null until the referee gives one.
    """

    complaint: str
    finding: str | None
    created: str


class OwnScenario(TypedDict):
    id: str
    title: str
    hexes: int
    seats: int
    under_way: bool
    saved: str


class OwnSeat(TypedDict):
    faction: str
    name: str
    ready: bool
    away: bool


class OwnerStrokeInput(TypedDict):
    """
    Give hexes to a faction. In a running game their structures and people go with them.
    """

    hexes: list[Hex]
    land_only: NotRequired[bool]
    """
    Leave out those of the hexes that are water. Default: `false`.
    """
    brush: Literal["owner"]
    owner: str | None
    """
    A faction's id or name, or null for nobody.
    """


class PageLink(TypedDict):
    """
    A page of the seat. `subject` is the hex of `map` and `battle`, or the id of a batch or a design.
    """

    page: Literal[
        "actions",
        "batch",
        "battle",
        "covert",
        "diplomacy",
        "economy",
        "ending",
        "forces",
        "gazette",
        "inventions",
        "leaders",
        "ledger",
        "map",
        "missions",
        "orders",
        "research",
        "service_record",
        "standings",
    ]
    subject: str | None


class Part(TypedDict):
    """
    A part of a figure, or a line of a ledger. `label` is for people, and may be reworded.
    """

    label: str
    amount: int
    key: NotRequired[str]


class PartRecord(TypedDict):
    """
    One Meta-Cap. `source`, `rolls` and `flaw_chance` are null if its past was not recorded.
    """

    id: str
    source: Literal["bought", "captured", "found", "given", "researched"] | None
    rolls: int | None
    flaw_chance: int | None
    estimated: bool
    service: int
    months_to_prove: int
    in_service: bool


class PercentileCharacter(TypedDict):
    """
    A character of the Percentile system. Its `skills` are percentages, added to a roll's target.
    """

    system: Literal["percentile"]
    name: str
    attributes: dict[str, int]
    skills: NotRequired[dict[str, int]]
    weapon: NotRequired[str | None]
    armor: NotRequired[str | None]
    race: str
    kg: int
    damage: NotRequired[dict[Literal["head", "left_arm", "left_leg", "right_arm", "right_leg", "torso"], int]]
    maimed: NotRequired[dict[Literal["head", "left_arm", "left_leg", "right_arm", "right_leg", "torso"], int]]
    coma: NotRequired[dict[Literal["head", "left_arm", "left_leg", "right_arm", "right_leg", "torso"], int]]
    dead: NotRequired[bool]
    """
    Default: `false`.
    """
    dulled_days: NotRequired[int]
    """
    Default: `0`.
    """
    addicted: NotRequired[bool]
    """
    Default: `false`.
    """
    hours: NotRequired[dict[str, int]]


class PictureChoiceInput(TypedDict):
    picture: str
    """
    The key of one of the seat's pictures.
    """


class Place(TypedDict):
    """
    The name of a hex.
    """

    name: str
    population: int


class PlaceStrokeInput(TypedDict):
    """
    Name one hex.
    """

    brush: Literal["place"]
    hex: str
    name: str | None
    """
    Null removes its name.
    """


Hold: TypeAlias = str


class PlacementInput(TypedDict):
    """
    A Meta-Cap in a design. Only a turret holds others.
    """

    metacap: str
    holds: NotRequired[list[Hold]]


class Portraits(TypedDict):
    """
    The keys of the pictures: of your leaders and applicants by id, and of your prisoners by tag.
    """

    leaders: dict[str, str]
    prisoners: dict[str, str]


class PracticeInput(TypedDict):
    name: NotRequired[str]
    """
    The default is given a number if you have a game of that name. Default: `"Practice game"`.
    """
    nation: NotRequired[str | None]
    """
    The name of your nation. With none, it has a made-up name, or the scenario's.
    """
    factions: NotRequired[int]
    """
    Counting yours. Default: `6`.
    """
    seed: NotRequired[int | None]
    """
    It fixes the map, and not the dice.
    """
    opponents: NotRequired[list[Literal["builder", "conqueror", "scientist", "trader", "random", "idle"]]]
    """
    Dealt round the other seats. With none, they are a mix.
    """
    difficulty: NotRequired[Literal["easy", "normal", "hard"]]
    """
    How well they play. No level gets a bonus. Default: `"normal"`.
    """
    bot: NotRequired[bool]
    """
    Mark your seat as a bot's. Default: `false`.
    """
    scenario: NotRequired[str | None]
    """
    The name of a shipped scenario, or the id of one of your own. Its seats are the default.
    """
    lessons: NotRequired[bool]
    """
    Add a plot that teaches design, a flaw and a battle in the first year. Not for your own scenarios. Default: `false`.
    """


PreferencesTopic: TypeAlias = Literal["published", "deadline", "message", "gm"]


class Presentation(TypedDict):
    """
    What a nation has chosen. With no colour or no flag, it has the default for its number.
    """

    colour: str | None
    flag: Flag | None
    factbook: str


class Printed(TypedDict):
    """
    A proclamation with its answers.

    Its key is its month and its place in that month, as in `3-1`. `edited` is the month of its last change.
    """

    key: str
    month: int
    faction: str
    author: str
    title: str
    text: str
    markdown: bool
    printed: str
    edited: int | None
    answers: list[Answered]


class PrioritiseInput(TypedDict):
    """
    Set which sectors are served first when something is scarce. Equal ranks share in proportion.
    """

    type: Literal["priority"]
    sector: str
    """
    The sector to rank.
    """
    rank: int
    """
    1 is served first, and 9 goes short first.
    """


class Prisoner(TypedDict):
    """
    A rival's leader, as their captor knows them.
    """

    name: str
    faction: str
    ransom: int | None


class Problem(TypedDict):
    """
    An error or a warning about an order.

    `line` counts from 1: a line of text, or a position in a JSON list. At 0 it is the whole body.
    """

    line: int
    severity: Literal["error", "warning"]
    message: str


class ProclamationInput(TypedDict):
    title: str
    text: str


class ProduceInput(TypedDict):
    """
    Limit the monthly output of a resource or a process, to save workers, inputs or reserves.
    """

    type: Literal["produce"]
    product: str
    """
    A resource, or a process such as food or fuel from coal.
    """
    limit: int | None
    """
    The most to make, or max for no limit.
    """


class Progress(TypedDict):
    """
    One condition of an objective, as far as its owner can tell.
    """

    text: str
    met: bool | None
    value: int | None
    target: int | None


class Project(TypedDict):
    """
    A research project. Progress is in point-months: a full team adds `team` a month, unrushed.
    """

    id: str
    name: str
    work: int
    doublings: int
    novel: bool
    growth_rolls: int
    progress: int
    rushed: list[int]


class ProjectFinishedInput(TypedDict):
    """
    A faction has finished a special project. An item with this condition is the project's reward.
    """

    type: Literal["project"]
    negate: NotRequired[bool]
    """
    It counts when this is not so. Default: `false`.
    """
    faction: NotRequired[str]
    """
    A faction, `*` for the one that the item is for, or `anyone` for any major faction. Default: `"*"`.
    """
    project: str
    """
    The special project's name. It need not have been granted yet.
    """


class ProjectFlaw(TypedDict):
    """
    What the GM has hidden in a special project: its story, and the months of work that it adds.
    """

    text: str
    months: int


class ProjectSheet(TypedDict):
    """
    The figures of a research project, with a full team and at its present pace.
    """

    percent: int
    months_left: int
    flaw_rolls: int
    flaw_chance: int


class Promise(TypedDict):
    """
    What failed rolls have added to a batch's next ones.
    """

    training: int
    veterancy: int


class Proposal(TypedDict):
    """
    An invention that a player asks for. `months` and the monthly `cost` are what they suggest.
    """

    kind: Literal["cap", "project"]
    name: str
    months: int | None
    cost: dict[str, int]


class ProposeInput(TypedDict):
    """
    Offer a treaty, or accept one that was offered. It is signed once both sides have proposed it
    on the same terms.
    """

    type: Literal["propose"]
    faction: str
    """
    The other faction.
    """
    treaty: Literal["peace", "alliance", "trade"]
    """
    Peace, an alliance (shared sight, supply and passage) or a trade treaty.
    """
    terms: NotRequired[str | None]
    """
    What the two sides promise. Only they and the GM can read it, and no rule enforces it. If you are
    answering an offer, leave this out to accept its terms, or give others to make a counter-offer.
    """


class ProspectInput(TypedDict):
    """
    Pay for a survey of one of your hexes. A survey can miss what is there.
    """

    type: Literal["prospect"]
    hex: str
    """
    Where to look.
    """


class PublicHex(TypedDict):
    terrain: str
    features: list[str]
    owner: str | None


class PublicNews(TypedDict):
    """
    An item of the plot that has been made public.
    """

    month: int
    title: str
    text: str


class PublicPageSettings(TypedDict):
    """
    What anybody can read without signing in. Players can read it too.
    """

    enabled: bool
    """
    While it is on, the page has the gazette and the factbooks.
    """
    map: Literal["none", "terrain", "borders"]
    """
    `borders` is the true map, whatever each faction has explored. No map shows forces or resources.
    """
    standings: Literal["none", "ranks", "scores", "figures"]
    """
    `figures` adds land, citizens and the custom figures that are shown to all.
    """
    delay: int
    """
    The page shows the game as it was this many months ago.
    """


class PublicPageSettingsInput(TypedDict):
    """
    What anybody can read without signing in. Players can read it too.
    """

    enabled: NotRequired[bool]
    """
    While it is on, the page has the gazette and the factbooks. Default: `false`.
    """
    map: NotRequired[Literal["none", "terrain", "borders"]]
    """
    `borders` is the true map, whatever each faction has explored. No map shows forces or resources. Default: `"none"`.
    """
    standings: NotRequired[Literal["none", "ranks", "scores", "figures"]]
    """
    `figures` adds land, citizens and the custom figures that are shown to all. Default: `"none"`.
    """
    delay: NotRequired[int]
    """
    The page shows the game as it was this many months ago. Default: `0`.
    """


class PublicRelation(TypedDict):
    """
    A war, an alliance or a trade treaty between two factions. Its terms are known only to them.
    """

    kind: Literal["alliance", "trade", "war"]
    factions: tuple[str, str]


class PublicStanding(TypedDict):
    """
    A major faction's place by score. Factions that tie share a rank. What is not shown is null.
    """

    faction: str
    rank: int
    score: int | None
    hexes: int | None
    citizens: int | None
    custom_figures: dict[str, int]


class Purchase(TypedDict):
    """
    A point buy, as the `found` order gives it.
    """

    preset: str | None
    raises: dict[str, int]
    traits: list[str]


class RaidInput(TypedDict):
    """
    Send leaders to fight their way into a rival's stores and carry off goods. They may not return.
    """

    type: Literal["raid"]
    team: list[TeamItem]
    """
    The leaders who go. They leave their posts for the month.
    """
    faction: str
    """
    The faction to strike at.
    """


class RaiseBatchInput(TypedDict):
    """
    Put a batch on the map, ready to take orders. Its crews come from the faction's citizens.
    """

    type: Literal["raise_batch"]
    faction: str
    """
    The faction, by id or by name.
    """
    design: str
    hex: str
    units: int
    morale: NotRequired[int | None]
    training: NotRequired[int | None]
    veterancy: NotRequired[int | None]


class RaiseStructureInput(TypedDict):
    """
    Put up finished structures on the faction's own land.
    """

    type: Literal["raise_structure"]
    faction: str
    """
    The faction, by id or by name.
    """
    design: str
    hex: str
    count: NotRequired[int]
    """
    Default: `1`.
    """


class RallyPoint(TypedDict):
    """
    Where new units go, and the army that they join. With no hex, they go to that army.
    """

    design: str | None
    hex: str | None
    army: str | None


class RansomInput(TypedDict):
    """
    Pay what a captor asks, and have a leader back.
    """

    type: Literal["ransom"]
    leader: str
    """
    The leader, by name or by an id such as L1.
    """


class ReadMarkInput(TypedDict):
    up_to: int
    """
    The number of the last message that you have read.
    """


class ReadinessInput(TypedDict):
    ready: bool


class RecruitInput(TypedDict):
    """
    Seek applicants for a post. It takes 1d6 weeks or, at an urgent pace, 1d6 days with poorer results.
    """

    type: Literal["recruit"]
    post: str
    """
    The post that you seek applicants for.
    """
    pace: NotRequired[Literal["steady", "urgent"]]
    """
    Urgent recruiting always ends this month, but its applicants are less able and less honest. Default: `"steady"`.
    """


class RefitInput(TypedDict):
    """
    Move a batch or a structure to another design, from next month. Salvaged systems are fitted free.
    """

    type: Literal["refit"]
    target: str
    """
    A batch in supply, or a structure.
    """
    design: str
    """
    The new design. It must have the same template and type of propulsion.
    """


class ReflexCharacter(TypedDict):
    """
    A character of the Reflex System. Its `skills` are in points, which make a rating.
    """

    system: Literal["reflex"]
    name: str
    attributes: dict[str, int]
    skills: NotRequired[dict[str, int]]
    weapon: NotRequired[str | None]
    armor: NotRequired[str | None]
    age: NotRequired[int]
    """
    Default: `18`.
    """
    life: NotRequired[list[str]]
    reputation: NotRequired[dict[Literal["force", "luck"], int]]
    cultures: NotRequired[list[str]]
    survival_points: NotRequired[int]
    """
    Default: `0`.
    """
    adopted: NotRequired[list[str]]
    wounds: NotRequired[dict[Literal["arms", "head", "legs", "torso"], int]]
    mending: NotRequired[int]
    """
    Default: `0`.
    """
    unstable: NotRequired[bool]
    """
    Default: `false`.
    """
    dead: NotRequired[bool]
    """
    Default: `false`.
    """
    sick_days: NotRequired[int]
    """
    Default: `0`.
    """
    jammed: NotRequired[bool]
    """
    Default: `false`.
    """
    disgraced: NotRequired[bool]
    """
    Default: `false`.
    """
    hours: NotRequired[dict[str, int]]


class Region(TypedDict):
    """
    A named group of hexes, such as a country, a range of mountains or a sea.
    """

    name: str
    hexes: list[str]


class RegionStrokeInput(TypedDict):
    """
    Add hexes to a region, or erase them from it. A new name makes a region, and an empty one is gone.
    """

    hexes: list[Hex]
    land_only: NotRequired[bool]
    """
    Leave out those of the hexes that are water. Default: `false`.
    """
    brush: Literal["region"]
    name: str
    erase: NotRequired[bool]
    """
    Default: `false`.
    """


class Relation(TypedDict):
    """
    How two factions stand with each other. With nothing set, they are at peace.
    """

    war: bool
    alliance: bool
    parting: bool
    trade: bool
    truce_until: int


class Remark(TypedDict):
    """
    What one faction told another with its orders, in plain text.
    """

    month: int
    by: str
    to: str
    text: str


class RemoveFigureInput(TypedDict):
    """
    Remove a custom figure, with every faction's value of it.
    """

    type: Literal["remove_figure"]
    figure: str
    """
    The custom figure, by key or by name.
    """


class RemoveFlawInput(TypedDict):
    """
    Take away a flaw that its owner knows of.
    """

    type: Literal["remove_flaw"]
    faction: str
    """
    The faction, by id or by name.
    """
    metacap: str
    """
    The Meta-Cap, by id or by name.
    """
    flaw: str


class RemoveRelicInput(TypedDict):
    """
    Take a relic away before it is found. Rumours of it stay, so no player can tell.
    """

    type: Literal["remove_relic"]
    hex: str


class RenameInput(TypedDict):
    """
    Name or rename a hex that you hold. Others learn the name when they see the hex.
    """

    type: Literal["rename"]
    hex: str
    """
    Which of your hexes.
    """
    name: str
    """
    Its name from next month.
    """


class Rendered(TypedDict):
    html: str
    plain: str


class RenounceInput(TypedDict):
    """
    End a trade treaty now, or an alliance after this month. Guests are then sent home.
    """

    type: Literal["renounce"]
    faction: str
    """
    The other faction.
    """
    treaty: Literal["alliance", "trade"]
    """
    The treaty to end.
    """


class RepeatInput(TypedDict):
    """
    Have a job of units start again at the end of the queue each time that it is finished.
    """

    type: Literal["repeat"]
    job: str
    """
    A job in the build queue.
    """
    count: int
    """
    How many it builds each time. At 0 it finishes what is queued, and ends.
    """


class ReplaceInput(TypedDict):
    """
    Replace any part of the world. It is refused unless the world stays valid and can play a month.
    """

    type: Literal["replace"]
    path: str
    """
    The part to replace, such as `nations/f1/economy/mobilised`.
    """
    value: str
    """
    The new value, as JSON. Leave it empty to remove the entry.
    """


class ReplyInput(TypedDict):
    text: str


class RequeueInput(TypedDict):
    """
    Move a job to another place in the build queue. Its progress is kept.
    """

    type: Literal["queue"]
    job: str
    """
    A job in the build queue.
    """
    place: int
    """
    Its new place in the queue, where 1 is the front.
    """


class RescueInput(TypedDict):
    """
    Send leaders to break one of their own out of a rival's prison.
    """

    type: Literal["rescue"]
    team: list[TeamItem]
    """
    The leaders who go. They leave their posts for the month.
    """
    prisoner: str
    """
    Your captured leader, by name or id.
    """


Fix1: TypeAlias = str


class ResearchMetaCapInput(TypedDict):
    """
    Research a new Meta-Cap, from nothing or from an earlier one of the same type.
    """

    type: Literal["metacap"]
    name: str
    """
    What to call it.
    """
    metacap_type: str
    """
    A weapon type, a propulsion, systems, armor or turret.
    """
    caps: NotRequired[dict[str, int]]
    """
    All its caps with their levels, including those that it keeps from the base.
    """
    base: NotRequired[str | None]
    """
    An earlier Meta-Cap. Only the difference is researched, and its flaws are inherited.
    """
    fixes: NotRequired[list[Fix1]]
    """
    Known flaws of the base to research out.
    """
    doublings: NotRequired[int]
    """
    Each doubling of funds doubles progress, and risks hidden flaws. Default: `0`.
    """


class ResearchTemplateInput(TypedDict):
    """
    Research a template, so that designs can use it.
    """

    type: Literal["template"]
    template: str
    """
    A unit or structure size.
    """
    doublings: NotRequired[int]
    """
    Each doubling of funds doubles progress, and risks hidden flaws in every design on it. Default: `0`.
    """


class Reserve(TypedDict):
    left: int
    size: int


class ReserveStrokeInput(TypedDict):
    """
    Set how much of one resource each hex has. An amount of 0 removes it.
    """

    hexes: list[Hex]
    land_only: NotRequired[bool]
    """
    Leave out those of the hexes that are water. Default: `false`.
    """
    brush: Literal["reserve"]
    resource: str
    amount: int
    hidden: NotRequired[bool]
    """
    Set what prospecting could find, and leave the known reserve. Default: `false`.
    """


class RestInput(TypedDict):
    """
    Relieve a leader of duty for a month, and then until they are fit. They keep their post.
    """

    type: Literal["rest"]
    leader: str
    """
    The leader, by name or by an id such as L1.
    """


class RetireInput(TypedDict):
    """
    Take a design off the list of what can be built. Those in service or on order are unaffected.
    """

    type: Literal["retire"]
    design: str
    """
    The design to retire.
    """


class RevealFlawInput(TypedDict):
    """
    Tell its owner of a hidden flaw, as if a field test had found it.
    """

    type: Literal["reveal_flaw"]
    faction: str
    """
    The faction, by id or by name.
    """
    metacap: str
    """
    The Meta-Cap, by id or by name.
    """
    flaw: str


class RevealingInput(TypedDict):
    stream: str
    key: str
    faction: NotRequired[str | None]
    """
    Who is shown it. By default, everyone.
    """


class ReverseEngineerInput(TypedDict):
    """
    Take captured systems apart, for a point of technology each. One Meta-Cap teaches only so much.
    """

    type: Literal["reverse"]
    count: int
    """
    How many systems to use up.
    """
    metacap: str
    """
    A captured Meta-Cap that you have studied.
    """


class RewriteInput(TypedDict):
    text: str | Literal[""]
    """
    The whole text, in Markdown.
    """
    version: NotRequired[str | None]
    """
    The version that you read. If another has been saved since, the answer is 409 and nothing is saved.
    """


class Risk(TypedDict):
    """
    The secret rolls for flaws that a finished project was known to bring, and their target.
    """

    month: int
    rolls: int
    target: int
    known: list[str]


class Rival(TypedDict):
    """
    What everyone knows of a faction.
    """

    id: str
    name: str
    role: Literal["major", "minor", "rebels", "scavengers"]
    fallen: bool
    team: str


class RivalFigure(TypedDict):
    """
    An estimate of one measure of a rival, with the range that it probably lies in.
    """

    value: int
    low: int
    high: int
    source: Literal["assumed", "map", "sightings", "spy"]
    month: int | None
    seen: int | None


Role: TypeAlias = Literal["co_player", "gm", "player", "spectator"]


class RollByHandInput(TypedDict):
    dice: str
    """
    Such as `3d6`, `d100` or `2d6+1`.
    """
    purpose: str
    target: NotRequired[int | None]
    """
    It succeeds at or under this. Plain 3d6 is judged as a check, with criticals.
    """
    audience: NotRequired[Literal["secret", "whispered", "public"]]
    """
    Default: `"secret"`.
    """
    faction: NotRequired[str | None]
    """
    Who hears a whisper, or whom the roll concerns.
    """


class RollUpLeaderInput(TypedDict):
    """
    Make a new character, as a leader or as an applicant.
    """

    type: Literal["roll_up_leader"]
    faction: str
    """
    The faction, by id or by name.
    """
    seed: NotRequired[int]
    """
    The seed of the dice. Another number gives other rolls. Default: `0`.
    """
    calling: str
    calibre: NotRequired[Literal["poor", "ordinary", "seasoned"]]
    """
    Default: `"ordinary"`.
    """
    name: NotRequired[str | None]
    applicant: NotRequired[bool]
    """
    Default: `false`.
    """


class RollbackInput(TypedDict):
    reason: str
    """
    Every player is told.
    """
    reopen: NotRequired[bool]
    """
    Take orders again, with new dice. Otherwise the turn is rerun as it was, and held for review. Default: `true`.
    """


class RuleChangeInput(TypedDict):
    toml: str
    """
    Laid over the rules in force.
    """
    only_for: NotRequired[list[OnlyForItem]]
    """
    Factions, by id or by name. What the change adds is known to, and usable by, only these.
    """
    reason: str
    """
    Whoever is told of the change is told this too.
    """


class RulesPreview(TypedDict):
    changes: list[str]
    effects: dict[str, list[str]]


class RulesetAccident(TypedDict):
    target: int
    damage: int
    deaths: int


LevelCost: TypeAlias = int


MultiplierItem: TypeAlias = str


class RulesetAdvancementRules(TypedDict):
    point_months_per_roll: int
    target: int
    points: int
    margin_per_extra_draw: int
    focus_weight: int
    level_costs: list[LevelCost]
    """
    Points to reach TL2, TL3 and so on.
    """
    multiplier: list[MultiplierItem]
    """
    The subcategories whose average multiplies Research.
    """
    most_rolls: int
    """
    In one December. What is paid beyond that carries over.
    """


class RulesetBlockadeRules(TypedDict):
    bulk_per_hex: int
    """
    Of the ships that close one hex of coast. At 0 there is no blockade.
    """
    trade: int
    """
    The Trade that is lost by a faction whose whole edge is closed coast.
    """
    support: int
    """
    The same, for Domestic Support each month.
    """
    shuts_ports: int
    """
    With this much of its coast closed, a faction can send nothing by sea.
    """


class RulesetBombardmentRules(TypedDict):
    rounds: int
    """
    Fired at a hex's unarmed structures each month. At 0 there is no bombardment.
    """
    hits: int


RulesetCalibre: TypeAlias = Literal[0, 1, 2]


class RulesetCalm(TypedDict):
    world: int
    nation: int


class RulesetCause(TypedDict):
    name: str
    dead: int
    leaves: list[Literal["ruins", "fallout", "disease"]]


class RulesetCivilWarRules(TypedDict):
    land: int
    batches: int
    least_citizens: int
    """
    With fewer there is no civil war.
    """
    fewest_citizens: int
    """
    With fewer a faction breaks up.
    """
    citizens_per_unit: int
    support: int
    rebel_support: int
    armistice_months: int
    victory: int


class RulesetCombatRules(TypedDict):
    rounds: int
    closing: int
    speed_per_closing: int
    initiative: int
    speed_per_initiative: int
    skill: int
    usual_profile: int
    profile_per_point: int
    hits: int
    hits_per_margin: int
    dodged: int
    combined_arms: int
    """
    To hit, for a side that has two propulsions with `arm_share` percent of its strength each.
    """
    arm_share: int
    graze: int
    burn_out: int
    overrun: int
    retreat_at: int


class RulesetComfortRules(TypedDict):
    """
    What civilian goods give, for each kind of resource of which every citizen has had enough.
    """

    support: int
    prosperity: int
    max_support: int


class RulesetContaminant(TypedDict):
    name: str
    harm: int
    """
    Deaths a month for each 10,000 people, at each level.
    """
    fade: int
    """
    Levels lost each month.
    """
    spread: int
    treatable: int


GivenName: TypeAlias = str


FamilyName: TypeAlias = str


class RulesetCreationRules(TypedDict):
    points: int
    points_per_year_missed: int
    """
    For a faction that joins late.
    """
    level_prices: list[int]
    most_traits: int
    most_refund: int
    wealth_per_point: int
    default: str


class RulesetDealRules(TypedDict):
    most: int
    """
    Offers and deals of one faction's making.
    """
    longest: int
    broken: int


class RulesetDeposit(TypedDict):
    chance: int
    hidden_chance: int
    size: int
    """
    A reserve holds from half to one and a half times this.
    """
    feature: str | None
    recharges: bool


class RulesetDesignRules(TypedDict):
    needs: dict[str, int]
    """
    Hundredths of a good for each point of Industry in the price.
    """
    upkeep: dict[Literal["unit", "structure"], dict[str, int]]
    """
    Thousandths of a good a month for each point of Industry in the price.
    """
    part_shares: dict[str, int]
    """
    The percent of the template's figure that a part rated Medium adds.
    """
    part_bases: dict[str, int]
    """
    The figure of a part rated Medium, where the template has no say.
    """
    round_part_costs: Literal["up", "down"]
    """
    Which way the cost that a part's word gives is rounded.
    """
    weight_penalty: int
    """
    The percent of Speed and Maneuverability lost with every slot filled.
    """
    max_designs: int
    refined_above: int
    most_refinement: int
    """
    A Meta-Cap has a level of Refinement for each point of rating above `refined_above`, up to this.
    """


class RulesetDiplomacyRules(TypedDict):
    offer_months: int
    truce_months: int
    broken_word: int
    public: list[Literal["war", "alliance", "trade"]]
    """
    The kinds of relation that everyone knows of. Any other is known only to its two sides.
    """
    grievance_months: int
    """
    How long a nation keeps the record of a wrong that was done to it. At 0 it keeps none.
    """


class RulesetDrug(TypedDict):
    name: str
    price: int
    """
    In Wealth.
    """
    tl: int
    effect: Literal["calm", "absorb_rads", "slow", "cure", "stimulate", "stabilize"]


class RulesetEntry(TypedDict):
    name: str


class RulesetEquipment(TypedDict):
    name: str
    price: int
    """
    In Wealth.
    """
    tl: int
    diagnosis: int
    injects: bool
    """
    Lets a drug be given in the turn after a wound.
    """
    first_aid: int | None
    """
    The level of Medic at which it tends its wearer. Such a thing is fitted to armor.
    """


class RulesetExperienceRules(TypedDict):
    ceiling: int
    exercise: int
    instruction: int
    veterancy: int
    failure_bonus: int
    real_risk: int
    """
    An enemy below this percent of one's own strength teaches nothing.
    """
    mentoring: int
    field_test: int


class RulesetFeature(TypedDict):
    name: str
    chance: int


RofItem: TypeAlias = int


PenetrationItem: TypeAlias = int


ByBandItem: TypeAlias = int


SpeedItem: TypeAlias = int


FoldedSpeedItem: TypeAlias = int


class RulesetFortuneRules(TypedDict):
    first_month: int
    calm: RulesetCalm
    """
    The targets of the monthly checks whose failure draws an event.
    """


class RulesetGood(TypedDict):
    name: str
    cash: int
    """
    The Wealth that one unit can be cashed for.
    """
    appeal: int
    """
    How many citizens one unit a month contents.
    """


class RulesetGround(TypedDict):
    """
    How a terrain or a feature bears on sight and battle.
    """

    range: int
    """
    At which a battle opens.
    """
    cover: int
    visibility: int
    depth: int
    """
    Layers of water below the surface.
    """


class RulesetHomeHex(TypedDict):
    terrain: str
    features: list[str]
    reserves: dict[str, int]
    undiscovered: dict[str, int]


class RulesetImage(TypedDict):
    aspect: Literal["force", "luck"]
    bonus: int
    culture: str | None
    """
    Only an observer who shares it is impressed.
    """
    survival_points: int


class RulesetLeading(TypedDict):
    """
    The rules for commanders. The first three figures are for each point of a commander's form.
    """

    initiative: int
    nerve: int
    morale: int
    rally: int
    """
    To hold a batch that would rout. Form adds to it.
    """
    hit: int
    """
    To be hit in a battle.
    """
    losses_per_point: int
    """
    Each so many percent that the commander's batch lost adds 1 to be hit.
    """
    escape: int
    """
    From capture, when the commander's batch is wiped out.
    """


class RulesetLifePath(TypedDict):
    name: str
    military: bool
    years: int
    requires: dict[str, int]
    """
    The least of each attribute.
    """
    after: list[str]
    """
    One of these must have come first.
    """
    repeatable: bool
    skills: dict[str, int]
    attributes: dict[str, int]
    reputation: dict[Literal["force", "luck"], int]
    culture: str | None


class RulesetLoad(TypedDict):
    name: str
    percent: int
    """
    Of carrying capacity, at most.
    """
    initiative: int


class RulesetLogisticsRules(TypedDict):
    supply_range: int
    wartime: dict[str, int]
    """
    Percent of the peacetime upkeep, by good.
    """
    rounds_carried: int
    shots_per_supply: int
    repair: int
    refit_least: int
    attrition: int
    """
    Percent of the civilian death rate that unprotected troops suffer from contamination.
    """
    longest_route: int
    max_batches: int
    halted_hold: bool
    """
    Whether a halted batch goes on holding its hex, and is not idle again the next month.
    """
    claim_percent: int
    """
    The empty hexes that a nation can claim in a month, in percent of its land. At 0 there is no limit.
    """


class RulesetMargins(TypedDict):
    """
    The margins that make a triumph or a disaster, in a system with no critical results of its own.
    """

    triumph: int
    disaster: int


class RulesetMine(TypedDict):
    sector: str
    draft: int
    """
    Citizens for each point of output.
    """


class RulesetMissionRules(TypedDict):
    price: int
    guards: int
    calibre: RulesetCalibre
    metres: int


class RulesetMissions(TypedDict):
    per_month: int
    team: int
    """
    The most who can go on one.
    """
    security_per_guard: int
    most_guards: int
    raid: RulesetMissionRules
    assassinate: RulesetMissionRules
    rescue: RulesetMissionRules
    scavenge: RulesetMissionRules
    plunder: dict[str, int]
    """
    The most that a raid carries off, and never more than `plunder_share` of a stock.
    """
    plunder_share: int
    outrage: int
    """
    To the Domestic Support of a faction whose leader is assassinated.
    """
    finds: list[dict[str, int]]
    """
    One is drawn from a ruin, and another for each point of the search's grade.
    """
    reach: int
    """
    How far from the capital a ruin may be.
    """
    picked_clean: int
    """
    The months before a ruin is worth another visit.
    """


class RulesetMobilised(TypedDict):
    draft: int
    energy: int
    """
    Percent of an Energy for each mobilised point.
    """
    idle_wealth: int


class RulesetMobility(TypedDict):
    """
    How one kind of propulsion moves. Costs are in points of Speed for each hex entered.
    """

    costs: dict[str, int]
    """
    By terrain. It cannot enter a terrain that is not named.
    """
    hindrances: dict[str, int]
    """
    Added for each feature.
    """
    road: int | None
    range: int
    """
    Hexes between refuellings. At 0 it needs none.
    """
    layers: list[Literal["high", "low", "surface", "shallow", "deep"]]
    runway: bool


class RulesetModifier(TypedDict):
    """
    An addition or a percentage on a stat. It counts only where every tag in `when` holds.
    """

    stat: str
    amount: int
    op: Literal["add", "percent"]
    when: list[str]
    label: str


class RulesetMoraleRules(TypedDict):
    """
    The rules for morale.

    Changes are per month. That for short upkeep is for none at all, and shrinks pro rata.
    """

    start: int
    resting: int
    drift: int
    paid: int
    unpaid: int
    unsupplied: int
    high_support_above: int
    high_support: int
    low_support_below: int
    low_support: int
    victory: int
    defeat: int
    light_losses_below: int
    light_losses: int
    heavy_losses_from: int
    heavy_losses: int
    edge_ratio: int
    """
    Percent of the enemy's quality that counts as an edge.
    """
    edge: int
    outclassed: int
    struck: int
    steadied_per_level: int
    steadied_most: int
    obedience: int
    shaky_below: int
    shaky: int
    eager_above: int
    eager: int
    loyalty: int
    rally: int
    rallied: int


KitItem: TypeAlias = str


class RulesetNeonTask(TypedDict):
    name: str
    attribute: str
    skill: str | None
    modifier: int
    kit: list[list[KitItem]]
    """
    For one whose calling this is, in place of the system's.
    """
    difficulty: int
    audience: str | None
    """
    Makes it a social roll, and says with whom.
    """


class RulesetNerveRules(TypedDict):
    base: int
    morale_per_point: int
    under_fire: int
    long_burst: int
    """
    More shots than this for each unit are a long burst.
    """
    losses_per_point: int
    outnumbered: int
    helpless: int
    rout: int


class RulesetOperation(TypedDict):
    price: int
    target: int


class RulesetPeopleRules(TypedDict):
    """
    The rules for population. Births and deaths are per 10,000 citizens a month.
    """

    workforce: int
    fed_per_food: int
    served_per_water: int
    housed_per_hex: int
    births: int
    disease: int
    care_prevents: int
    starvation: int
    thirst: int
    homeless_leave: int


class RulesetPlacement(TypedDict):
    """
    A Meta-Cap in a design. Only a turret holds others.
    """

    metacap: str
    holds: list[Hold]


class RulesetPowerSource(TypedDict):
    """
    A way of making Energy. Sources are drawn on in the order listed.
    """

    name: str
    capacity: str
    burns: str | None
    energy: int
    """
    From each ten units burnt.
    """
    haulage: int
    """
    Wealth for each ten units burnt.
    """
    reliability: int | None


class RulesetPreset(TypedDict):
    name: str
    text: str
    raises: dict[str, int]
    traits: list[str]


class RulesetProcess(TypedDict):
    """
    A way of making a good from others. Those that share a capacity take it in the order listed.
    """

    name: str
    sector: str
    capacity: str
    makes: str
    amount: int
    inputs: dict[str, int]
    """
    For each `amount` made.
    """
    draft: int


class RulesetProjectRules(TypedDict):
    price: int
    """
    Wealth to mobilise one point of Research.
    """
    team: int
    max_doublings: int
    work_per_rush_roll: int
    safe_rating: int
    design_target: int
    best_design_target: int | None
    """
    No bonus raises the design check above this.
    """
    proving_months: int
    proving_per_rating: int
    """
    Hundredths of a month for each point of a Meta-Cap's rating. The longer of the two times proves it.
    """
    study: int
    """
    Of a captured Meta-Cap's cost, the months that it takes to understand.
    """
    max_metacaps: int
    keep_records: bool
    """
    Whether nations record their risks, trials and discoveries, from which the odds of a flaw follow.
    """


class RulesetProspectingRules(TypedDict):
    price: int
    target: int


class RulesetProvince(TypedDict):
    """
    A kind of country. Every start is the heart of one.
    """

    name: str
    rich: dict[str, int]
    """
    The reserves that lie just outside the start's borders.
    """
    also: list[str]
    """
    Other resources that are found by chance in this province, and in none that does not list them.
    """


class RulesetRace(TypedDict):
    name: str
    share: int
    """
    Of new characters.
    """
    racial_modifier: int
    """
    On BCS, in hundredths.
    """
    movement_modifier: int
    """
    On BMS, in hundredths.
    """


class RulesetRating(TypedDict):
    name: str
    points: int


class RulesetRecruiting(TypedDict):
    price: int
    target: int
    citizens_per_point: int
    structures_per_point: int
    contacts_per_point: int
    """
    Allies and trade treaties.
    """
    rivals_per_point: int
    """
    Other factions that are recruiting too.
    """
    margin_per_applicant: int
    most_applicants: int
    """
    From one cycle.
    """
    calibres: list[RulesetCalibre]
    """
    One is drawn for each applicant.
    """
    urgent_calibres: list[RulesetCalibre]
    odds_per_raise: int
    """
    Each so many percent above even odds at their calling is 1 more Wealth a month.
    """
    signing_months: int
    """
    Of salary, paid on hiring.
    """
    patience: int
    """
    The months that an applicant waits.
    """
    liars: int
    moles: int
    """
    Both are doubled among those recruited urgently.
    """
    vetting_price: int
    vetting: int
    leak: int
    """
    A mole's monthly roll to get a report out.
    """
    slip: int
    """
    The monthly roll that gives a mole away. Security adds to it.
    """


Phase: TypeAlias = int


HealingDay: TypeAlias = int


class RulesetRelicKind(TypedDict):
    name: str
    type: str
    caps: dict[str, int]
    count: int
    """
    How many systems its finder gets.
    """
    guards: int
    """
    Their strength, which is measured as that of troops is: by price in Industry.
    """


class RulesetRelicRules(TypedDict):
    guarded: int
    unguarded: int
    """
    These two are the relics that a new world hides for each major faction.
    """
    reach: int
    """
    The furthest that they lie from its capital, and that a rumour travels.
    """
    rumour_radius: int
    price: int
    """
    The Wealth that a search costs.
    """
    search: int
    assault: int
    """
    For troops as strong as the guards. It rises and falls in proportion to their strength.
    """
    toll: int
    """
    The guards disable troops worth this percent of their own strength.
    """
    flaw_rolls: int
    kinds: dict[str, RulesetRelicKind]


class RulesetSalvageRules(TypedDict):
    industry: int
    resources: int
    intact: int
    kitbash: int
    whole_hulls: bool
    """
    Whether kit-bashing pays the full Industry for a design's template, which no salvaged part gives.
    """
    most_insight: int
    teaches: dict[str, str]
    """
    By kind of Meta-Cap, the subcategory that gains if the part needs no particular one.
    """


class RulesetScavengerArms(TypedDict):
    design: str
    points: int
    """
    The hoard, for each major faction, from which new bands are of this stock design.
    """


class RulesetScavengerGrowth(TypedDict):
    """
    Scavengers keep a hoard, which gains a point for each Industry that they salvage.
    """

    loot_per_point: int
    """
    The goods that they must plunder to gain a point.
    """
    per_ruin: int
    """
    The points that they gain each month from each unguarded ruin.
    """
    points_per_unit: int
    """
    Every band grows by a unit for this many points for each major faction.
    """
    largest_band: int
    camps: int
    """
    With fewer camps than this percent of the major factions, they return to unguarded ruins.
    """
    return_months: int
    arms: list[RulesetScavengerArms]


class RulesetScavengerRules(TypedDict):
    name: str
    design: str
    """
    The stock design that their bands are made of.
    """
    citizens: int
    band: int
    """
    The units that each camp keeps up.
    """
    regroup_months: int
    forage: dict[str, int]
    """
    What each camp yields a month.
    """
    loot: dict[str, int]
    raided: int
    growth: RulesetScavengerGrowth | None
    """
    Without it they never grow, and never return.
    """


class RulesetScoreRules(TypedDict):
    """
    The score's points for a hundred of each thing.
    """

    hexes: int
    citizens: int
    support: int
    tech_levels: int
    structures: int
    forces: int
    wealth: int
    output: int
    """
    Output is the Industry and Research that had workers, as an average of the last `output_months`.
    """
    output_months: int
    support_per_citizens: int
    """
    The points for support are given once for each so many citizens. At 0 they are given just once.
    """
    free_tech_level: int
    """
    Levels up to this one score nothing.
    """
    needs_land: bool
    """
    Whether a faction with no land scores nothing at all.
    """


class RulesetSeaLaneRules(TypedDict):
    longest: int
    """
    In hexes of water. At 0 there are no sea lanes, and a beachhead needs none.
    """
    raiding: int
    """
    How far round itself a warship bars a lane, or guards one.
    """


class RulesetSector(TypedDict):
    name: str
    rank: int


class RulesetSightRules(TypedDict):
    batch: int
    from_the_air: int
    most: int
    threshold: int
    """
    The Profile that is spotted in the watcher's own hex.
    """
    per_hex: int
    submerged: int


class RulesetSkill(TypedDict):
    name: str
    parent: str | None
    """
    Knowing any skill of one parent gives level 0 in the parent and all its others.
    """
    implies: str | None
    """
    It gives level 0 in this one skill.
    """
    childhood: bool


class RulesetStockMetaCap(TypedDict):
    type: str
    caps: dict[str, int]


class RulesetStrikeRules(TypedDict):
    range_per_hex: int
    near_miss: int
    fringe: int
    """
    The strength of a blast one hex further out.
    """


class RulesetStructureRules(TypedDict):
    plots: int
    least_industry: int
    """
    What a nation with any structure has, however few of its factories are left.
    """
    neglect: int
    repair: int
    health_per_supply: int
    max_order: int
    max_jobs: int


class RulesetSupportRules(TypedDict):
    """
    The rules for Domestic Support.

    Changes are per month. Those for a shortage are for a total one, and shrink pro rata.
    """

    resting: int
    drift: int
    bills_paid: int
    bills_unpaid: int
    hunger: int
    thirst: int
    homeless: int
    debt: int
    """
    At the credit limit.
    """
    under_mobilised_below: int
    under_mobilised: int
    over_mobilised_above: int
    over_mobilised: int
    """
    At full mobilisation.
    """
    most_policing: int
    victory: int
    defeat: int
    heavy_losses: int
    land_lost: int
    exhausted_above: int
    exhausted: int
    """
    When all the Industry and Research that has workers is mobilised. It adds to `over_mobilised`.
    """
    expectations_above: int
    expectations: int
    """
    The share of the support above `expectations_above` that is lost each month.
    """
    least_battle: int
    """
    A battle counts only if the nation's side cost this much Industry for each 10,000 citizens.
    """
    conquered: int
    """
    If all its citizens were conquered people.
    """
    settling: int
    """
    The share of conquered people who settle each month. At 0 they settle as they are conquered.
    """


class RulesetSurgery(TypedDict):
    name: str
    price: int
    """
    In Wealth.
    """
    raises: str | None
    psyche: int
    """
    What it costs in humanity.
    """


RulesetTask: TypeAlias = Literal[
    "command",
    "industry",
    "research",
    "interior",
    "intrigue",
    "medicine",
    "combat",
    "search",
    "persuasion",
    "insight",
    "teaching",
]
"""
What the nation game asks of a character. Each system says which attribute and skill that takes.
"""


class RulesetTaskRule(TypedDict):
    name: str
    attribute: str
    skill: str | None
    modifier: int
    kit: list[list[KitItem]]
    """
    For one whose calling this is, in place of the system's.
    """


class RulesetTechnology(TypedDict):
    name: str
    field: str
    cost: int
    """
    Percent of the usual points for each level.
    """
    modifiers: list[RulesetModifier]
    """
    For each level above the first.
    """


class RulesetTemplate(TypedDict):
    name: str
    host: Literal["unit", "structure"]
    cost: int
    slots: int
    parts: int
    profile: int
    armor: int
    health: int
    speed: int
    maneuver: int
    crew: int
    bulk: int
    """
    The room that one takes in a transport.
    """
    fuel: int
    months: int
    """
    The least time to build one.
    """
    scale: int
    """
    Hundredths of Industry for each point of a design's cost.
    """


class RulesetTerrain(TypedDict):
    name: str
    water: bool
    share: int
    """
    Its weight among inland hexes. Terrains are listed from the lowest ground to the highest.
    """


class RulesetThreats(TypedDict):
    """
    How many threat conditions each thing counts as.
    """

    fighting: int
    under_fire: int
    ambushed: int
    outnumbered: int
    explosion: int
    unarmed: int
    comrade_down: int
    wound_level: int


class RulesetTicks(TypedDict):
    move: int
    reload: int
    strike: int
    cower: int
    pressing: int
    """
    Initiative gained by pressing against a side that holds.
    """


class RulesetTrait(TypedDict):
    name: str
    text: str
    cost: int
    """
    In creation points. A disadvantage gives some back.
    """
    modifiers: list[RulesetModifier]
    goods: dict[str, int]
    """
    Received once, at creation.
    """
    excludes: list[str]


Career: TypeAlias = str


Quirk: TypeAlias = str


Scar: TypeAlias = str


class RulesetTreasuryRules(TypedDict):
    industry_price: int
    tax_base: int
    """
    Percent. Domestic Support is added to it.
    """
    price_base: int
    """
    Percent. Domestic Support is taken from it.
    """
    citizens_per_trade: int
    trade_per_treaty: int
    citizens_per_credit: int
    interest: int


class RulesetUsualCollapse(TypedDict):
    """
    The totals for which the rest of the ruleset's figures are written.
    """

    survivors: int
    ruins: int
    fallout: int


class RulesetWare(TypedDict):
    name: str
    price: int
    """
    In Wealth.
    """


class RulesetWarhead(TypedDict):
    """
    What a strike does. Its key is that of its cap, and figures count once for each level of the cap.
    """

    damage: int
    wrecks_structures: bool
    deaths: int
    radius: int
    contaminant: str
    contamination: int
    payload: dict[str, int]
    support: int
    """
    For each strike, whatever the level.
    """


class RulesetWorldEvent(TypedDict):
    name: str
    text: str
    scope: Literal["nation", "world"]
    weight: int
    """
    At 0 it comes only as a sequel, or from the GM.
    """
    season: list[int]
    """
    The months of the year in which it can strike. With none, any.
    """
    modifiers: list[RulesetModifier]
    months: int
    """
    For how long the modifiers last. All that follows happens once.
    """
    goods: dict[str, int]
    spoils: dict[str, int]
    citizens: int
    """
    For each 10,000.
    """
    technology: dict[str, int]
    damage: int
    contamination: dict[str, int]
    reserves: dict[str, int]
    sequel: str | None
    """
    An event that strikes a month after this one.
    """


class RulesetnewdawnLeadersRulesSystemsNeonSchemaArmor(TypedDict):
    name: str
    price: int
    """
    In Wealth.
    """
    protection: int
    kg: int


class RulesetnewdawnLeadersRulesSystemsNeonSchemaFlaw(TypedDict):
    name: str
    difficulty: int
    """
    Of the Willpower roll that overrides it.
    """
    in_a_fight: bool
    """
    It takes over as a fight begins. Any other tempts them month by month.
    """
    lapse: str
    """
    What they do when it wins.
    """


class RulesetnewdawnLeadersRulesSystemsNeonSchemaWeapon(TypedDict):
    name: str
    price: int
    """
    In Wealth.
    """
    damage: int
    accuracy: int
    metres: int
    melee: bool
    stun: bool
    strength: int
    """
    The least Strength that wields it without a penalty.
    """
    kg: int


class RulesetnewdawnLeadersRulesSystemsPercentileSchemaArmor(TypedDict):
    name: str
    price: int
    """
    In Wealth.
    """
    protection: dict[Literal["head", "torso", "left_arm", "right_arm", "left_leg", "right_leg"], int]
    kg: int


class RulesetnewdawnLeadersRulesSystemsPercentileSchemaWeapon(TypedDict):
    name: str
    price: int
    """
    In Wealth.
    """
    d10: int
    plus: int
    accuracy: int
    metres: int
    """
    Its reach.
    """
    muscle: bool
    """
    It is swung or propelled by hand, so STR adds to its damage.
    """
    burning: bool
    """
    Its damage is electrical, or of heat or cold.
    """
    kg: int


class RulesetnewdawnLeadersRulesSystemsReflexSchemaArmor(TypedDict):
    name: str
    price: int
    """
    In Wealth.
    """
    protection: dict[Literal["head", "torso", "arms", "legs"], int]
    grams: int


class RulesetnewdawnLeadersRulesSystemsTravellerSchemaArmor(TypedDict):
    name: str
    price: int
    """
    In Wealth.
    """
    av: int
    tl: int
    rad: int
    kg: int
    credits: int
    vacc_suit: int | None
    """
    The level of Vacc Suit that it takes. Each level short is DM-1.
    """
    diagnosis: int
    """
    The DM to diagnose its wearer.
    """
    weapons: list[str]
    equipment: list[str]
    """
    What is built in.
    """
    traits: list[str]


class RulesetnewdawnLeadersRulesSystemsTravellerSchemaWeapon(TypedDict):
    name: str
    price: int
    """
    In Wealth.
    """
    skill: str
    dice: int
    plus: int
    base_range: int
    """
    In metres. It is only shown: the bands govern.
    """
    bands: dict[Literal["personal", "close", "short", "medium", "long", "very_long", "distant"], int]
    """
    The DM in each. There is no attack in a band that is left out.
    """
    magazine: int
    melee: bool
    ap: int
    stun: bool
    blast: int
    """
    In metres. A weapon with a blast is a grenade, which is used up. With no dice, it makes smoke.
    """
    folding_stock: bool
    laser_sight: bool
    scope: bool
    traits: list[str]
    """
    As they are shown.
    """


class RulesetnewdawnResearchRulesSchemaFlaw(TypedDict):
    name: str
    summary: str
    fits: list[Fit]
    modifiers: list[RulesetModifier]
    accident: RulesetAccident | None


class RulingInput(TypedDict):
    """
    Answer a free-text action.
    """

    type: Literal["ruling"]
    faction: str
    """
    The faction, by id or by name.
    """
    action: str
    text: str


class Rumour(TypedDict):
    """
    Word of a relic within `radius` of a hex. It was true when it was heard.
    """

    hex: str
    radius: int
    guards: int


class RunOnInput(TypedDict):
    months: NotRequired[int]
    """
    The most that are played, counting this one. Default: `12`.
    """


class RushInput(TypedDict):
    """
    Change how many times a project's funds are doubled. Work already rushed keeps its risk.
    """

    type: Literal["rush"]
    project: str
    """
    The Meta-Cap or template being researched.
    """
    doublings: int
    """
    How many times its funds are doubled. 0 returns to the normal pace.
    """


class SabotageInput(TypedDict):
    """
    Try to damage a structure that you have sighted.
    """

    type: Literal["sabotage"]
    contact: str
    """
    Its tag on your map. It must still be where you last saw it.
    """


class Said(TypedDict):
    number: int
    sender: Correspondent
    month: int
    sent: str
    text: str
    unread: bool
    markdown: bool
    taken_down: bool


class SavedStory(TypedDict):
    """
    A lead story. One that is `withheld`, after a rollback, is not printed until it is saved again.
    """

    title: str
    text: str
    withheld: bool


class ScavengeInput(TypedDict):
    """
    Send leaders to search a ruin that no rival holds, and to deal with whoever lives there.
    """

    type: Literal["scavenge"]
    team: list[TeamItem]
    """
    The leaders who go. They leave their posts for the month.
    """
    hex: str
    """
    A hex with ruins, near your capital.
    """


class ScenarioChoiceInput(TypedDict):
    scenario: str
    """
    The name of a shipped scenario, or the id of one of your own.
    """
    factions: NotRequired[int | None]
    """
    How many seats it is to have, if not its usual number.
    """


class ScenarioTaken(TypedDict):
    to_do: list[str]


class ScenarioTitleInput(TypedDict):
    title: NotRequired[str | None]
    """
    By default the scenario keeps its own, or takes the game's name.
    """


class Schedule(TypedDict):
    """
    When turns run. Spans of time are in seconds.
    """

    cron: str
    interval: int | None
    zone: str
    grace: int | None
    runs_when_ready: bool
    review: bool
    review_limit: int | None
    absence_limit: int | None
    absence: str


class Search(TypedDict):
    """
    A recruiting cycle. Until it has been rolled, nobody knows when it `ends`.
    """

    calling: str
    urgent: bool
    ends: int | None


class SearchInput(TypedDict):
    """
    Have your troops search ruins that you hold for a relic. They can arrive there this month.
    """

    type: Literal["search"]
    hex: str
    """
    Ruins of yours, in which you will have armed ground troops at the month's end.
    """


class SeatDetails(TypedDict):
    """
    Your seat, and who shares it.

    `players` has its holder first. `invitations` are those for co-players that can still be used.

    A token that only reads is shown none.
    """

    faction: str
    name: str
    bot: bool
    players: list[str]
    invitations: list[CoPlayerInvitation]


class SeatSummary(TypedDict):
    faction: str
    name: str
    player: str | None
    co_players: list[str]
    bot: bool
    computer: str | None
    ready: bool
    team: str | None
    away: Absence | None
    difficulty: Literal["easy", "hard", "normal"] | None
    personality: str | None


class SetPublicScoresInput(TypedDict):
    """
    Say whether everyone is told every nation's score, or has only estimates. Every faction is told.
    """

    type: Literal["public_scores"]
    public: NotRequired[bool]
    """
    Whether scores are public. Only the totals are shown, and never their parts. Default: `false`.
    """


class SetRallyPointInput(TypedDict):
    """
    Say where new units go, and which army they join. With neither, they stay where they are built.
    """

    type: Literal["rally"]
    hex: NotRequired[str | None]
    """
    Where they gather. Left out, they go to the army that they join.
    """
    army: NotRequired[str | None]
    """
    The army that they join, which they form if there is none of that name.
    """
    design: NotRequired[str | None]
    """
    The design that this is for. Left out, it is for each one that has no rally point of its own.
    """


class SetRelationInput(TypedDict):
    """
    Put two factions at war, at peace or in alliance, at no cost to either.
    """

    type: Literal["relation"]
    faction: str
    """
    The faction, by id or by name.
    """
    other: str
    state: Literal["peace", "war", "alliance"]
    trade: NotRequired[bool]
    """
    Whether they have a trade treaty. Default: `false`.
    """


Faction1: TypeAlias = str


class SetTeamInput(TypedDict):
    """
    Say which factions are in a team. They win together. Every faction is told.
    """

    type: Literal["team"]
    team: str
    factions: NotRequired[list[Faction1]]
    """
    All its members, who leave any other team. With none, the team is broken up.
    """
    allied: NotRequired[bool]
    """
    Whether its members are made allies. Default: `true`.
    """


class SetTechnologyInput(TypedDict):
    """
    Set the level of any subcategories.
    """

    type: Literal["technology"]
    faction: str
    """
    The faction, by id or by name.
    """
    levels: dict[str, int]


class SetVictoryInput(TypedDict):
    """
    Change how the game is won, and set any verdict aside. Every faction is told.
    """

    victory: NotRequired[Literal["score", "land", "last_standing", "objectives", "none"]]
    """
    How the game is won: by land, by score at a date, by outlasting all, by objectives, or not at all. Default: `"score"`.
    """
    land_share: NotRequired[int]
    """
    For victory by land, the percent of it that one faction must hold. Default: `40`.
    """
    last_month: NotRequired[int]
    """
    For victory by score, the month after which it is counted. Default: `60`.
    """
    objectives: NotRequired[int]
    """
    For victory by objectives, how many of the plot's secret objectives a faction must achieve. Default: `3`.
    """
    type: Literal["victory"]


class ShippedScenario(TypedDict):
    name: str
    title: str
    summary: str
    seats: int


class Shortcoming(TypedDict):
    """
    A figure of a design, as it was believed to be and as a flaw makes it.
    """

    design: str
    stat: str
    believed: int
    actual: int


class ShowFigureInput(TypedDict):
    """
    Show a custom figure to players, or hide it. The changes made while it was hidden stay secret.
    """

    type: Literal["show_figure"]
    figure: str
    """
    The custom figure, by key or by name.
    """
    shown: Literal["hidden", "owner", "all"]


class ShownOverride(TypedDict):
    """
    The dice that the GM put in place of a roll's own, and the reason.
    """

    dice: list[int]
    reason: str


class ShownRoll(TypedDict):
    key: str
    sides: int
    dice: list[int]
    override: NotRequired[ShownOverride | None]


class ShownStream(TypedDict):
    """
    One stream of dice, with its commitment and its rolls. `seed` is null until it is revealed.
    """

    name: str
    commitment: str
    seed: str | None
    rolls: list[ShownRoll]


class SideOdds(TypedDict):
    wins: int
    losses: list[ExpectedLoss]


class Sighting(TypedDict):
    """
    A hex as it was at the start of `month`.
    """

    terrain: str
    features: list[str]
    owner: str | None
    reserves: dict[str, Reserve]
    contamination: dict[str, int]
    month: int


class Site(TypedDict):
    """
    Where a nation begins, as the old world's maps show it.

    `place` is null if the hex has no name. `terrain` counts the hexes within three of it, by terrain.
    """

    hex: str
    place: str | None
    region: str | None
    terrain: dict[str, int]
    towns: list[str]


class Skipped(TypedDict):
    id: str
    reason: str
    refusal: str | None


class SpecialProject(TypedDict):
    """
    A work that the GM has priced for this faction alone.
    """

    id: str
    name: str
    cost: dict[str, int]
    months: int
    text: str
    status: Literal["cancelled", "finished", "paused", "running"]
    progress: int
    flaw: str | None


class SplitInput(TypedDict):
    """
    Detach units as a new batch, with the same morale and experience.
    """

    type: Literal["split"]
    batch: str
    """
    One of your batches.
    """
    units: int
    """
    How many to detach.
    """
    hex: NotRequired[str | None]
    """
    Where the new batch sets out for, at once. It then leaves its army.
    """


class SpyInput(TypedDict):
    """
    Send a spy, who may bring back some of a rival's figures. The better the roll, the more.
    """

    type: Literal["spy"]
    faction: str
    """
    The faction to work against.
    """


Foe: TypeAlias = str


class StageSkirmishInput(TypedDict):
    """
    Have leaders fight other leaders, or guards, or both. Their wounds are real.
    """

    type: Literal["skirmish"]
    faction: str
    """
    The faction, by id or by name.
    """
    seed: NotRequired[int]
    """
    The seed of the dice. Another number gives other rolls. Default: `0`.
    """
    team: list[TeamItem]
    foes: NotRequired[list[Foe]]
    """
    Leaders on the other side, each as its faction's id and its own, such as f2/L1.
    """
    guards: NotRequired[int]
    """
    Default: `0`.
    """
    calibre: NotRequired[Literal["poor", "ordinary", "seasoned"]]
    """
    How able the guards are. Default: `"ordinary"`.
    """
    metres: NotRequired[int]
    """
    Default: `20`.
    """
    ambush: NotRequired[Literal["none", "team", "foes"]]
    """
    The side that takes the other by surprise, if either does. Default: `"none"`.
    """


class Standing(TypedDict):
    faction: str
    name: str
    support: Movement
    citizens: Movement
    wealth: Movement
    hexes: Movement
    units: Movement


class Start(TypedDict):
    """
    Where a faction can begin. Whoever begins here is given all of its hexes.
    """

    hex: str
    home: list[str]


class StartChoiceInput(TypedDict):
    hex: str
    """
    The hex of a spare start.
    """


State: TypeAlias = Literal["failed", "finished", "open", "published", "resolving", "review", "superseded"]


class SteerProjectInput(TypedDict):
    """
    Pause, resume or cancel a special project. A pause keeps its progress. Nothing paid comes back.
    """

    type: Literal["project"]
    special_project: str
    """
    A special project that the GM has priced for you.
    """
    decision: Literal["pause", "resume", "cancel"]
    """
    Pause, resume or cancel.
    """


class Stop(TypedDict):
    """
    One reason for stopping. `kind` is an event's or a concern's, or else `sighting`.
    """

    kind: str
    text: str


class StoredPicture(TypedDict):
    """
    A picture. A post shows it with `![A caption](ADDRESS)`. `size` is in bytes.
    """

    key: str
    address: str
    width: int
    height: int
    size: int
    created: str


class Story(TypedDict):
    """
    What happened to some leaders, roll by roll. In `lines`, the reader's own people are on `side`.
    """

    kind: Literal["assassinate", "battle", "month", "raid", "rescue", "scavenge"]
    title: str
    ending: str
    lines: list[Line]
    side: int


class StoryInput(TypedDict):
    """
    The GM's story at the top of an edition.
    """

    title: str
    text: str


class StrikeInput(TypedDict):
    """
    Fire one warhead at a hex, after movement. It harms all who are there, and costs Domestic Support.
    """

    type: Literal["strike"]
    batch: str
    """
    One of your batches.
    """
    hex: str
    """
    A charted hex within range of where the batch ends its move.
    """


class Structure(TypedDict):
    id: str
    design: str
    hex: str
    damage: int
    formed: int
    refit: str | None


class StudyInput(TypedDict):
    """
    Research a captured Meta-Cap or a relic, so that it can be used. It is quicker than designing one.
    """

    type: Literal["study"]
    metacap: str
    """
    The captured Meta-Cap.
    """


class SubvertInput(TypedDict):
    """
    Try to win over a batch that you have sighted. Large, seasoned and contented ones resist.
    """

    type: Literal["subvert"]
    contact: str
    """
    Its tag on your map. It must still be where you last saw it.
    """


class SupplyInput(TypedDict):
    """
    Have transports keep a sea lane from home to a shore, to supply a beachhead or a fleet there.
    """

    type: Literal["supply"]
    batch: str
    """
    One of your batches or armies.
    """
    hex: str
    """
    A coastal hex of yours or of an enemy's. The ships sail to the water beside it.
    """


class TakeDownInput(TypedDict):
    kind: str
    key: str
    """
    Most keys are a few ids joined by hyphens, such as a message's conversation and its number.
    """
    reason: str
    """
    Its owner reads this, and it goes in the audit log.
    """


class TakeStanceInput(TypedDict):
    """
    Say how a batch or an army fights. Attackers close in, defenders use cover, and evaders slip away.
    """

    type: Literal["stance"]
    batch: str
    """
    One of your batches or armies.
    """
    stance: Literal["attack", "defend", "evade"]
    """
    Attack, defend or evade.
    """
    retreat_at: NotRequired[int | None]
    """
    The percent of losses at which it withdraws. At 100 it never does.
    """
    layer: NotRequired[Literal["high", "low", "surface", "shallow", "deep"] | None]
    """
    Its height or depth, for aircraft and submarines.
    """


Id: TypeAlias = str


class TakingInput(TypedDict):
    ids: list[Id]
    adviser: NotRequired[Literal["builder", "conqueror", "scientist", "trader"]]
    """
    The one whose suggestions these are. Default: `"builder"`.
    """


class TeachInput(TypedDict):
    """
    Train a leader in a skill, month after month, or in none. It goes faster without a post.
    """

    type: Literal["teach"]
    leader: str
    """
    The leader, by name or by an id such as L1.
    """
    skill: str
    """
    One of the skills of the game's character system, or none.
    """
    tutor: NotRequired[str | None]
    """
    Another leader, whose teaching may add to the hours.
    """


class TellInput(TypedDict):
    """
    Give the reason for an offer or a war, in a few words. They arrive with the month's report.
    """

    type: Literal["tell"]
    faction: str
    """
    The other faction.
    """
    text: str
    """
    What to say, in up to 400 characters of plain text. It is an order, so the GM can read it.
    """


class Terms(TypedDict):
    """
    The written terms of a treaty that is in force.
    """

    partner: str
    treaty: Literal["alliance", "peace", "trade"]
    text: str
    signed: int


class TerrainStrokeInput(TypedDict):
    """
    Set the terrain. Land that becomes water loses its features.
    """

    hexes: list[Hex]
    land_only: NotRequired[bool]
    """
    Leave out those of the hexes that are water. Default: `false`.
    """
    brush: Literal["terrain"]
    terrain: str


class ThrowInput(TypedDict):
    dice: str
    """
    Such as `3d6`, `d100` or `2d6+1`.
    """
    purpose: str
    target: NotRequired[int | None]
    """
    It succeeds at or under this. Plain 3d6 is judged as a check, with criticals.
    """
    audience: NotRequired[Literal["secret", "whispered", "public"]]
    """
    Default: `"secret"`.
    """
    faction: NotRequired[str | None]
    """
    Who hears a whisper, or whom the roll concerns.
    """


class Thrown(TypedDict):
    """
    A roll that the GM made by hand.
    """

    stream: str
    key: str
    sides: int
    dice: list[int]
    modifier: int
    target: int | None
    result: str
    purpose: str
    audience: str
    faction: str | None


class TokenRequestInput(TypedDict):
    name: str
    """
    So that you can tell it from your others.
    """
    game: NotRequired[str | None]
    """
    The id of the one game that it is for. With none, it can do all that you can.
    """
    seat_only: NotRequired[bool]
    """
    In that game it plays your seat, and has no GM's powers. If you have no seat there, this is ignored. Default: `true`.
    """
    read_only: NotRequired[bool]
    """
    Default: `false`.
    """


class TokenSummary(TypedDict):
    """
    An API token, without its secret. `last_used` is right to within an hour.
    """

    id: str
    name: str
    game: str | None
    game_name: str | None
    faction: str | None
    read_only: bool
    created: str
    last_used: str | None


class Toll(TypedDict):
    """
    What was lost where a flaw showed. In a fight, the enemy had a part in it too.
    """

    destroyed: int
    disabled: int
    damage: int
    output: int
    deaths: int
    warheads: int


TopicInput: TypeAlias = Literal["published", "deadline", "message", "gm"]


class Total(TypedDict):
    """
    A figure and its labelled parts, which always add up to it.
    """

    value: int
    parts: list[Part]


class TrackedAction(TypedDict):
    """
    An action, wherever it has got to.

    It is `saved` until its month is played, and then `sent` until it is `ruled`. One that was discussed is
    still listed when it is `withdrawn`, when its month is `rolled_back`, and when it is long `closed`.
    """

    key: str
    faction: str
    month: int
    state: Literal["closed", "rolled_back", "ruled", "saved", "sent", "withdrawn"]
    text: str
    markdown: bool
    id: str | None
    proposal: str | None
    ruling: str | None
    ruling_markdown: bool
    conversation: str | None
    discussed: str | None


class TrainInput(TypedDict):
    """
    Train a batch every month that it stays put, for half its wartime upkeep. Exercises also find flaws.
    """

    type: Literal["train"]
    batch: str
    """
    One of your batches or armies.
    """
    drill: Literal["instruction", "exercise", "none"]
    """
    The kind of training. Instruction needs Instructors in the hex, and none ends the training.
    """


class TravellerCharacter(TypedDict):
    system: Literal["traveller"]
    name: str
    attributes: dict[str, int]
    skills: NotRequired[dict[str, int]]
    weapon: NotRequired[str | None]
    armor: NotRequired[str | None]
    lost: NotRequired[dict[str, int]]
    enhancement: NotRequired[int]
    """
    Default: `0`.
    """
    excess: NotRequired[int]
    """
    Default: `0`.
    """
    unconscious: NotRequired[bool]
    """
    Default: `false`.
    """
    needs_surgery: NotRequired[bool]
    """
    Default: `false`.
    """
    fatigue: NotRequired[int]
    """
    Default: `0`.
    """
    sanity_lost: NotRequired[int]
    """
    Default: `0`.
    """
    quirks: NotRequired[list[str]]
    scars: NotRequired[list[str]]
    rads: NotRequired[int]
    """
    Default: `0`.
    """
    diseased: NotRequired[bool]
    """
    Default: `false`.
    """
    pack: NotRequired[dict[str, int]]
    doses: NotRequired[dict[str, int]]
    shielded: NotRequired[int]
    """
    Default: `0`.
    """
    studying: NotRequired[str | None]
    hours: NotRequired[int]
    """
    Default: `0`.
    """
    attempts: NotRequired[dict[str, int]]


class TreatInput(TypedDict):
    """
    Have a leader seen by your physician, or by an orderly if you have none.
    """

    type: Literal["treat"]
    leader: str
    """
    The leader, by name or by an id such as L1.
    """
    remedy: NotRequired[str]
    """
    Care, or a drug or an operation of the game's character system. Default: `"care"`.
    """


class Trend(TypedDict):
    """
    A figure now, and as each of up to twelve months began, the oldest first.
    """

    now: int
    earlier: list[int]


class Trial(TypedDict):
    """
    A use of some designs that could have shown a flaw. `running` is a structure's ordinary work.
    """

    kind: Literal["battle", "blast", "exercise", "overrun", "running", "strike"]
    designs: list[str]
    month: int
    until: int
    hex: str | None
    metacap: str | None
    stats: list[str]


class TrialRecord(TypedDict):
    """
    A trial, with the percent chance of a hidden flaw as its first month began and as its last ended.
    """

    trial: Trial
    designs: list[str]
    before: int | None
    after: int | None
    found: list[str]


class TriggerEventInput(TypedDict):
    """
    Have an event strike as the coming month begins.
    """

    type: Literal["event"]
    event: str
    factions: NotRequired[list[Faction1]]
    """
    The factions that it strikes. With none named, it strikes everyone.
    """
    hex: NotRequired[str | None]
    """
    The hex that it strikes, if it is a local event. Left out, it is each faction's capital.
    """


class Tryout(TypedDict):
    answer: str | None
    told: list[Episode]
    skipped: list[str]


class TryoutChoiceInput(TypedDict):
    faction: NotRequired[str | None]
    """
    The faction to try it for. Left out, it is the first that the item is for.
    """


class Tryouts(TypedDict):
    tryouts: list[Tryout]


class TurnSummary(TypedDict):
    """
    A turn's month, state and deadline. `failure` is null for anyone but a GM.
    """

    id: str
    number: int
    month: str
    state: State
    deadline: str | None
    failure: str | None


class UndoingInput(TypedDict):
    edit: int
    """
    Its id, from the list of edits.
    """
    reason: str


class UnfoundFlaw(TypedDict):
    """
    A flaw that its owner never found.
    """

    faction: str
    name: str
    summary: str
    parts: list[str]
    designs: list[str]
    in_service: int


class Verdict(TypedDict):
    winners: list[str]
    month: int
    why: str


class VetInput(TypedDict):
    """
    Look into an applicant's or a leader's past. It can miss a lie or a mole.
    """

    type: Literal["vet"]
    leader: str
    """
    The leader, by name or by an id such as L1.
    """


class Victory(TypedDict):
    """
    How the game is won. Each number counts for one kind: land, score and objectives, in that order.
    """

    kind: Literal["land", "last_standing", "none", "objectives", "score"]
    land_share: int
    last_month: int
    objectives: int


class Volley(TypedDict):
    """
    One weapon's fire in one round. Belligerents are named by their tags.
    """

    by: str
    at: str
    weapon: str
    roll: int
    hits: int
    dodged: bool
    disabled: int
    destroyed: int
    cause: NotRequired[Literal["armor", "few_shots", "health", "missed"] | None]
    aim: NotRequired[int | None]
    target: NotRequired[int | None]


class WaiveFlawInput(TypedDict):
    """
    Take a hidden flaw away before its owner finds it.
    """

    type: Literal["waive_flaw"]
    faction: str
    """
    The faction, by id or by name.
    """
    metacap: str
    """
    The Meta-Cap, by id or by name.
    """
    flaw: str


Conditions: TypeAlias = (
    MonthReachedInput | HoldsPlaceInput | FigureIsInput | AtWarInput | ItemFiredInput | ProjectFinishedInput
)


class WhenInput(TypedDict):
    """
    With neither a turn nor a condition, an item fires at the end of the month that is being played.
    """

    match: NotRequired[Literal["all", "any"]]
    """
    Whether all of the conditions must be met, or any one. Default: `"all"`.
    """
    conditions: NotRequired[list[Conditions]]
    turn: NotRequired[int | None]
    """
    The number of the month at whose end it fires. With conditions, the first in which it may.
    """


class WithdrawInput(TypedDict):
    """
    Take back or decline an offer, which is free, or break a monthly deal, which costs Domestic Support.
    """

    type: Literal["withdraw"]
    deal: str
    """
    An offer or a deal.
    """


class Work(TypedDict):
    """
    One line of production. Each figure is in points of output, and none exceeds the one before.
    """

    key: str
    name: str
    sector: str
    draft: int
    capacity: int
    planned: int
    staffed: int
    made: int
    short_of: list[str]


class WoundLeaderInput(TypedDict):
    """
    Hit a character with a weapon, or put them through an ordeal. An orderly gives first aid.
    """

    type: Literal["wound_leader"]
    faction: str
    """
    The faction, by id or by name.
    """
    seed: NotRequired[int]
    """
    The seed of the dice. Another number gives other rolls. Default: `0`.
    """
    leader: str
    weapon: NotRequired[str | None]
    ordeal: NotRequired[Literal["battle", "captivity", "murder", "rescue", "ruins"] | None]


class Wreck(TypedDict):
    faction: str
    design: str
    disabled: int
    destroyed: int


class YearEndOdds(TypedDict):
    """
    December's odds, if the commitment is paid in full every month. Chances are percentages.
    """

    commitment: int
    point_months: Total
    rolls: int
    target: Total
    chance_each: int
    chance_of_any: int


class YearEndRoll(TypedDict):
    number: int
    target: int
    roll: int
    result: str
    gains: dict[str, int]


class Account(TypedDict):
    """
    One good's month: opening + lines = closing.
    """

    good: str
    opening: int
    lines: list[Part]
    closing: int


class ActionList(TypedDict):
    actions: list[TrackedAction]
    next: str | None


class Batch(TypedDict):
    id: str
    design: str
    hex: str
    units: int
    morale: int
    retreat_at: int
    formed: int
    training: int
    veterancy: int
    disabled: int
    damage: int
    stance: Literal["attack", "defend", "evade"]
    layer: Literal["deep", "high", "low", "shallow", "surface"] | None
    drill: Literal["exercise", "instruction", "none"]
    destination: str | None
    route: list[str]
    progress: int
    hexes_run: int
    rounds_fired: int
    carrier: str | None
    refit: str | None
    moved: bool
    fought: bool
    duty: Duty | None
    name: str | None
    army: str | None
    waypoints: list[str]
    in_step: bool
    holding: bool


class Condition(TypedDict):
    """
    Modifiers that last for some months.
    """

    id: str
    label: str
    modifiers: list[Modifier]
    until: int


class Consignment(TypedDict):
    """
    What one side hands over.
    """

    goods: dict[str, int]
    hexes: list[str]
    batches: list[BatchOnOffer]
    metacaps: list[MetaCapOnOffer]


class ConversationSummary(TypedDict):
    """
    One conversation, without its messages.

    `members` are the others. `length` is the number of the last message.
    """

    id: str
    title: str
    members: list[Correspondent]
    length: int
    unread: int
    updated: str


class Deal(TypedDict):
    id: str
    ref: str
    partner: str
    ours: bool
    give: Consignment
    get: Consignment
    months: int
    until: int
    since: int | None


class Departure(TypedDict):
    """
    A batch that left the battle. Other sides are told its fate, and only its owner the reason.
    """

    tag: str
    fate: Literal["beaten", "held", "routed", "withdrew"]
    cause: NotRequired[
        Literal["broken", "losses", "no_ammunition", "rally_failed", "seen", "threat", "unarmed"] | None
    ]
    threat: NotRequired[Total | None]
    nerve: NotRequired[int | None]
    retreat_at: NotRequired[int | None]


class Design(TypedDict):
    id: str
    name: str
    template: str
    parts: list[Mount]
    materials: list[str]
    retired: bool
    origin: str | None
    frame: str | None


class DesignEstimate(TypedDict):
    """
    The figures of a proposed design.

    `faults` make it illegal. `to_research` is what must be finished before it can be drawn up, by name.
    """

    sheet: DesignSheet
    stats: dict[str, Total]
    weapons: list[tuple[str, dict[str, Total]]]
    gives: dict[str, Total]
    faults: list[str]
    to_research: dict[str, ProjectSheet]


class DiceRecord(TypedDict):
    streams: list[ShownStream]


class Digest(TypedDict):
    month: int
    battles: list[Clash]
    news: dict[str, list[str]]
    standings: list[Standing]


class Discovery(TypedDict):
    """
    The finding of a flaw.
    """

    month: int
    flaw: str
    metacap: str
    origin: str
    found_by: Literal["accident", "battle", "blast", "exercise", "gm", "overrun", "sale", "strike"]
    designs: list[str]
    hex: str | None
    place: str | None
    toll: Toll
    shortcomings: list[Shortcoming]


class DisputeList(TypedDict):
    disputes: list[OwnDispute]
    next: str | None


class DrawUpInput(TypedDict):
    """
    Draw up a design from a researched template and Meta-Caps. It can be built at once.
    """

    type: Literal["design"]
    name: str
    """
    What to call it.
    """
    template: str
    """
    A unit or structure size.
    """
    parts: list[PlacementInput]
    """
    Its Meta-Caps. What a turret holds follows the turret in square brackets.
    """
    materials: NotRequired[list[Material]]
    """
    Optional materials, each with its own effect.
    """


class Economy(TypedDict):
    stocks: dict[str, int]
    mobilised: dict[str, int]
    ranks: dict[str, int]
    limits: dict[str, int]
    burn_limits: dict[str, int]
    allocations: dict[str, int]
    prosperity: int
    outputs: list[int]
    scrap: int
    structures: dict[str, Structure]
    queue: list[Job]
    special_projects: dict[str, SpecialProject]


class EditList(TypedDict):
    edits: list[EditSummary]
    next: str | None


class Error(TypedDict):
    """
    Why a request was refused.

    `code` is for programs and does not change. `problems` lists what is wrong with the body.
    """

    code: str
    message: str
    problems: list[Problem]


class Estimate(TypedDict):
    """
    The figures of a proposed Meta-Cap.

    `paces` are by the number of doublings. `obstacles` say why it cannot be ordered yet.
    """

    size: int
    cost: int
    rating: int
    work: Total
    paces: list[ProjectSheet]
    stats: dict[str, Total]
    unproven_base: bool
    obstacles: list[str]


class FactbookList(TypedDict):
    nations: list[NationProfile]


class Faction(TypedDict):
    name: str
    role: Literal["major", "minor", "rebels", "scavengers"]
    start: str | None
    point_buy: Purchase | None
    fallen: bool
    presentation: Presentation | None
    team: str
    figures: dict[str, int]


class FactionTrends(TypedDict):
    """
    `trends` are in the order of the figures.
    """

    faction: str
    name: str
    team: str | None
    fallen: bool
    trends: list[Trend]


class FigureValue(TypedDict):
    """
    One faction's value of one figure.
    """

    value: int
    opened: int
    changes: list[Part]
    last_month: Total
    modifiers: dict[str, FigureModifier]
    history: list[int]


class FixEstimate(TypedDict):
    """
    What a `fix` order would take with no rush, or what is left of one, given a team for each project.
    """

    projects: list[str]
    research: int
    months: int
    flaw_rolls: int
    flaw_chance: int
    designs: list[str]
    refits: dict[str, dict[str, int]]
    price: dict[str, int]
    problems: list[Problem]


class Forces(TypedDict):
    batches: dict[str, Batch]
    observations: dict[str, Observation]
    systems: dict[str, int]
    insight: dict[str, int]
    rumours: list[Rumour]
    searches: dict[str, int]
    relics_found: dict[str, str]
    hoard: int
    blockade: ClosedCoast | None
    lanes: list[Lane]
    cut_off: list[str]
    rally_points: list[RallyPoint]


class FreeAction(TypedDict):
    id: str
    month: int
    text: str
    ruling: str | None
    ruled: int | None
    proposal: Proposal | None
    ruling_markdown: bool


class FreeNation(TypedDict):
    """
    `capital` is null once the game has started, and where geography is not known to all.

    `fixed` is true if the nation is already made, so that its player does no point buy. It is null
    once the game has started.
    """

    faction: str
    name: str
    capital: Site | None
    fixed: bool | None


class GameOverview(TypedDict):
    """
    A game's pace, seats and current turn. `faction` and `is_gm` are the reader's own.
    """

    id: str
    name: str
    schedule: str | None
    interval: str | None
    zone: str
    grace: str | None
    paused: str | None
    review: bool
    runs_when_ready: bool
    sandbox: bool
    unsealed: bool
    gms: list[str]
    referee: str | None
    seats: list[SeatSummary]
    turn: TurnSummary
    faction: str | None
    is_gm: bool


class GrantDesignInput(TypedDict):
    """
    Give a design, and its template if that is not researched. It must be as legal as a player's.
    """

    type: Literal["design"]
    faction: str
    """
    The faction, by id or by name.
    """
    name: str
    template: str
    parts: list[PlacementInput]
    materials: NotRequired[list[Material]]


class GuessInput(TypedDict):
    """
    A guess at a rival's design. It is worked out with your own technology.
    """

    template: str
    parts: list[GuessedPartInput]


class HeldObjective(TypedDict):
    """
    A secret objective, as it stood at the end of last month.
    """

    id: str
    name: str
    text: str
    match: Literal["all", "any"]
    progress: list[Progress]
    deadline: int | None
    state: Literal["achieved", "failed", "open"]


class Hex1(TypedDict):
    terrain: str
    features: list[str]
    owner: str | None
    reserves: dict[str, Reserve]
    contamination: dict[str, int]


class Highlight(TypedDict):
    """
    One of the things that mattered most. `title` and `text` are plain text, and may hold users' names.
    """

    kind: str
    tone: Literal["bad", "good", "neutral"]
    title: str
    text: str
    link: PageLink | None
    discovery: Discovery | None


class Inbox(TypedDict):
    items: list[InboxItem]
    next: str | None


class Leader(TypedDict):
    id: str
    character: ReflexCharacter | PercentileCharacter | TravellerCharacter | NeonCharacter
    calling: str
    salary: int
    waits_until: int | None
    vetted: bool
    post: str | None
    batch: str | None
    form: int
    resting: bool
    studying: str | None
    tutor: str | None
    away: bool
    captor: str | None
    ransom: int | None


class Link(TypedDict):
    work: Work
    makes: str
    takes: dict[str, int]


class Listing(TypedDict):
    """
    A game as the lobby shows it.

    `month` and `state` are null until the game starts. `seat` and `application` are the reader's own.
    """

    id: str
    name: str
    description: str
    admission: Admission
    sandbox: bool
    gms: list[str]
    seats: int
    free_seats: int
    month: str | None
    state: State | None
    deadline: str | None
    paused: bool
    is_gm: bool
    seat: OwnSeat | None
    application: str | None
    started: str | None
    unsealed: bool
    winners: list[str]


class Me(TypedDict):
    username: str
    token: TokenSummary


class MessageList(TypedDict):
    """
    A page of a conversation's messages, newest first.
    """

    conversation: ConversationSummary
    messages: list[Said]
    next: str | None


class NationList(TypedDict):
    nations: list[NationSummary]


class NationStanding(TypedDict):
    """
    A faction's score, and the range that it probably lies in.
    """

    faction: str
    score: int
    low: int
    high: int
    certainty: Literal["close", "exact", "guess", "rough"]
    position: Literal["ahead", "behind", "level", "probably_ahead", "probably_behind", "you"]
    month: int | None
    figures: dict[
        Literal["citizens", "hexes", "levels", "structures", "support", "units", "wealth"], RivalFigure
    ]


class NewDraftInput(TypedDict):
    draft: ResearchMetaCapInput | DrawUpInput


class NewToken(TypedDict):
    """
    A token that has just been made.

    `secret` is what to send as the bearer token. It is not kept, and cannot be shown again.
    """

    secret: str
    token: TokenSummary


class NoticeList(TypedDict):
    notices: list[NoticeText]
    next: str | None


class Odds(TypedDict):
    trials: int
    attacker: SideOdds
    defender: SideOdds
    undecided: int


class OldWorld(TypedDict):
    """
    A copy that is never brought up to date, so a later change is known only to those who see it.
    """

    map: OldMap
    places: dict[str, Place]
    regions: list[Region]


class OpenDilemma(TypedDict):
    """
    A choice that a faction has been offered. The `answer` order makes it.
    """

    id: str
    name: str
    text: str
    options: list[Option]
    default: str
    deadline: int
    answer: str | None


Order: TypeAlias = (
    FoundInput
    | MobiliseInput
    | PrioritiseInput
    | ProduceInput
    | BurnInput
    | AllocateInput
    | CashInput
    | ProspectInput
    | RenameInput
    | NameNationInput
    | CancelInput
    | SteerProjectInput
    | DemolishInput
    | DrawUpInput
    | RefitInput
    | DropFixInput
    | FixFlawsInput
    | KitbashInput
    | RetireInput
    | BuildInput
    | RequeueInput
    | RepeatInput
    | AbandonInput
    | RushInput
    | CommitInput
    | ResearchMetaCapInput
    | ResearchTemplateInput
    | StudyInput
    | ReverseEngineerInput
    | NicknameInput
    | DetachInput
    | FormArmyInput
    | SetRallyPointInput
    | TakeStanceInput
    | TrainInput
    | MergeInput
    | SplitInput
    | DisbandInput
    | MoveInput
    | HaltInput
    | BoardInput
    | BombardInput
    | BlockadeInput
    | SupplyInput
    | StrikeInput
    | SearchInput
    | DeclareWarInput
    | ProposeInput
    | DeclineInput
    | RenounceInput
    | TellInput
    | WithdrawInput
    | AcceptInput
    | OfferDealInput
    | GiveInput
    | DismissInput
    | HireInput
    | VetInput
    | AppointInput
    | RestInput
    | EquipInput
    | TeachInput
    | TreatInput
    | NameLeaderInput
    | RansomInput
    | DemandInput
    | RecruitInput
    | RescueInput
    | AssassinateInput
    | RaidInput
    | ScavengeInput
    | SpyInput
    | AgitateInput
    | SubvertInput
    | SabotageInput
    | AnswerInput
    | ActionInput
    | InventInput
)


class OrderListInput(TypedDict):
    orders: list[Order]


class Orders(TypedDict):
    orders: list[Order]


class Outlook(TypedDict):
    industry: Total
    research: Total
    research_multiplier: int
    housing: Total
    workforce: Total
    credit_limit: Total
    score: Total


Strokes: TypeAlias = (
    TerrainStrokeInput
    | FeatureStrokeInput
    | OwnerStrokeInput
    | ReserveStrokeInput
    | RegionStrokeInput
    | PlaceStrokeInput
)


class PaintMapInput(TypedDict):
    """
    Paint terrain, features, owners, reserves and names onto many hexes at once.
    """

    type: Literal["paint"]
    strokes: list[Strokes]
    """
    They are painted in this order.
    """


class PictureList(TypedDict):
    pictures: list[StoredPicture]
    used: int
    quota: int
    next: str | None


class Piece(TypedDict):
    """
    A proclamation or an announcement in the gazette.

    `faction` and `author` are null for the GM's own. `month` is null from before the game began.
    """

    kind: str
    month: int | None
    faction: str | None
    author: str | None
    title: str
    text: str
    public: bool
    printed: str
    markdown: bool
    proclamation: Printed | None
    key: str | None


class PieceList(TypedDict):
    pieces: list[Piece]
    next: str | None


class Preferences(TypedDict):
    mail: list[PreferencesTopic]
    """
    What to send to your confirmed mail address.
    """
    discord: list[PreferencesTopic]
    """
    What to send to your webhook.
    """
    webhook: str
    """
    A Discord webhook's URL. No other host is taken.
    """
    report: bool
    """
    Send each month's report to your webhook. It holds your faction's secrets.
    """
    warning_hours: int
    """
    How long before a deadline to warn you, if you have sent no orders.
    """
    zone: str
    """
    With none, pages use your browser's.
    """


class PreferencesInput(TypedDict):
    mail: NotRequired[list[TopicInput]]
    """
    What to send to your confirmed mail address.
    """
    discord: NotRequired[list[TopicInput]]
    """
    What to send to your webhook.
    """
    webhook: NotRequired[str]
    """
    A Discord webhook's URL. No other host is taken.
    """
    report: NotRequired[bool]
    """
    Send each month's report to your webhook. It holds your faction's secrets. Default: `false`.
    """
    warning_hours: NotRequired[int]
    """
    How long before a deadline to warn you, if you have sent no orders. Default: `12`.
    """
    zone: NotRequired[str]
    """
    With none, pages use your browser's.
    """


class Provenance(TypedDict):
    """
    How a nation came by a Meta-Cap. One that was `given` came with the nation, or from the GM.
    """

    source: Literal["bought", "captured", "found", "given", "researched"]
    risks: list[Risk]


class PublicMap(TypedDict):
    """
    The map, with no forces, structures, reserves or contamination.
    """

    hexes: dict[str, PublicHex]
    places: dict[str, Place]
    regions: list[Region]
    capitals: dict[str, str]
    credit: str


class Quote(TypedDict):
    """
    The price of a point buy, and what it gives. It can be made only if it has no faults.
    """

    cost: Total
    left: int
    levels: dict[str, int]
    traits: list[str]
    goods: dict[str, int]
    faults: list[str]


class ReadyAnswer(TypedDict):
    ready: bool
    turn: TurnSummary


class Relic(TypedDict):
    """
    Intact systems from before the war, all of one Meta-Cap.
    """

    name: str
    type: str
    caps: dict[str, int]
    count: int
    guards: int
    rumour: Rumour | None


class ReportLine(TypedDict):
    """
    An event, worded for people. `kind`, `warning` and `hex` are the event's.
    """

    kind: str
    text: str
    warning: bool
    hex: str | None
    link: PageLink | None
    discovery: Discovery | None
    times: int


class ReportSection(TypedDict):
    """
    The lines on one topic, in the order in which things happened.
    """

    topic: Literal[
        "diplomacy", "economy", "flaws", "forces", "leaders", "marches", "nation", "research", "war"
    ]
    title: str
    lines: list[ReportLine]


Edits: TypeAlias = (
    RulingInput
    | ChangeStocksInput
    | ChangePeopleInput
    | SetTechnologyInput
    | GrantMetaCapInput
    | GrantDesignInput
    | GrantSpecialProjectInput
    | ChangeSpecialProjectInput
    | AddFlawInput
    | WaiveFlawInput
    | RevealFlawInput
    | RemoveFlawInput
    | RaiseBatchInput
    | ChangeBatchInput
    | RaiseStructureInput
    | ChangeStructureInput
    | ChangeHexInput
    | PaintMapInput
    | HideRelicInput
    | RemoveRelicInput
    | RollUpLeaderInput
    | ChangeLeaderInput
    | WoundLeaderInput
    | HealLeaderInput
    | StageSkirmishInput
    | DirectBatchInput
    | TriggerEventInput
    | AddModifierInput
    | SetRelationInput
    | NewFactionInput
    | SetVictoryInput
    | SetPublicScoresInput
    | SetTeamInput
    | DefineFigureInput
    | ShowFigureInput
    | RemoveFigureInput
    | ChangeFigureInput
    | ReplaceInput
)


class RewardInput(TypedDict):
    text: NotRequired[str | Literal[""]]
    """
    In Markdown.
    """
    edits: NotRequired[list[Edits]]
    """
    As in any plot item, the faction `*` is the project's owner.
    """


class Roll(TypedDict):
    """
    The record of one roll of the dice.

    `factions` are those it concerns. Outside the sealed stream, they may see its dice. `dice` are always the
    seed's own. If the GM set an `override`, that is what counted for `result`.
    """

    stream: str
    key: str
    sides: int
    dice: list[int]
    purpose: str
    factions: list[str]
    target: Total | None
    result: str
    override: list[int] | None


class Round(TypedDict):
    number: int
    range: int
    volleys: list[Volley]
    departures: list[Departure]
    rallied: list[str]


class RulesetCap(TypedDict):
    """
    A capability that a Meta-Cap can have. Its needs and modifiers count once for each level.
    """

    name: str
    summary: str
    tags: list[str]
    requires: dict[str, int]
    needs: dict[str, int]
    """
    In hundredths, for each unit or structure built.
    """
    modifiers: list[RulesetModifier]
    role: Literal["positive", "compact", "large", "drawback"]
    fits: list[Fit]
    """
    A type of Meta-Cap must have one of these tags.
    """
    host: Literal["unit", "structure"] | None
    max_level: int


class RulesetCollapse(TypedDict):
    """
    What killed the old world's people. Figures are in millions.
    """

    population: int
    causes: dict[str, RulesetCause]
    usual: RulesetUsualCollapse
    disease_months: int


class RulesetCovertRules(TypedDict):
    per_month: int
    spy: RulesetOperation
    agitate: RulesetOperation
    subvert: RulesetOperation
    sabotage: RulesetOperation
    support_per_point: int
    """
    Each so much Domestic Support above its resting level is -1 to an operation, and below it +1.
    """
    morale_per_point: int
    """
    Likewise for the morale of a batch that is being subverted.
    """
    crews_per_point: int
    margin_per_topic: int
    """
    A spy reports on one topic, and on another for each so much margin.
    """
    unrest: int
    damage: int
    escape: int
    caught: int
    caught_by_a_friend: int
    """
    In place of `caught`, if the victim is an ally or has a trade treaty.
    """


class RulesetDrawUp(TypedDict):
    """
    Draw up a design from a researched template and Meta-Caps. It can be built at once.
    """

    type: Literal["design"]
    name: str
    """
    What to call it.
    """
    template: str
    """
    A unit or structure size.
    """
    parts: list[RulesetPlacement]
    """
    Its Meta-Caps. What a turret holds follows the turret in square brackets.
    """
    materials: list[Material]
    """
    Optional materials, each with its own effect.
    """


class RulesetFirearm(TypedDict):
    name: str
    price: int
    """
    In Wealth.
    """
    type: str
    caliber: str
    capacity: int
    action: Literal["bolt", "lever", "semi", "automatic"]
    rof: list[RofItem]
    """
    Rounds a shot: 1 is S, and 4 is B4.
    """
    damage: int
    penetration: tuple[PenetrationItem, PenetrationItem]
    """
    Within its optimum range, and beyond. Stage I knows only the first.
    """
    range: tuple[
        Literal["personal", "gunfighting", "cqb", "tight", "medium", "open", "sniping"],
        Literal["personal", "gunfighting", "cqb", "tight", "medium", "open", "sniping"],
    ]
    """
    Optimum and maximum.
    """
    by_band: dict[
        Literal["personal", "gunfighting", "cqb", "tight", "medium", "open", "sniping"],
        tuple[ByBandItem, ByBandItem],
    ]
    """
    Stage III's damage and penetration. A band that is left out is as in Stage II.
    """
    speed: tuple[SpeedItem, SpeedItem, SpeedItem]
    recoil: int
    folded_speed: tuple[FoldedSpeedItem, FoldedSpeedItem, FoldedSpeedItem] | None
    folded_recoil: int | None
    bulk: int
    grams: int
    barter_value: int
    street_price: int
    tracer: bool
    explosive: bool
    durability: int
    reliability: int
    """
    Added to Durability against breakdowns.
    """
    scarcity: int
    """
    Multiplies the price of spare parts.
    """
    image: RulesetImage | None


class RulesetMapRules(TypedDict):
    spacing: int
    """
    Hexes between neighbouring capitals.
    """
    size_step: int
    """
    How much nearer they are on a small map, and further on a large one.
    """
    shore: str
    sea: str
    road: str
    ruins: str
    fallout_chance: int
    fallout_level: int
    sight: int
    """
    How far beyond its borders a faction sees.
    """
    home: list[RulesetHomeHex]
    """
    Every faction's capital and the six hexes round it.
    """
    frontier: list[dict[str, int]]
    """
    The reserves that lie just outside every faction's borders.
    """
    camp: RulesetHomeHex
    """
    What scavengers hold near each faction.
    """
    provinces: list[RulesetProvince]
    """
    With none, every resource may lie anywhere.
    """


class RulesetMaterial(TypedDict):
    """
    An optional ingredient. Its needs are for each point of Industry in the price.
    """

    name: str
    summary: str
    tags: list[str]
    requires: dict[str, int]
    needs: dict[str, int]
    """
    In hundredths, for each unit or structure built.
    """
    modifiers: list[RulesetModifier]
    fits: list[str]
    """
    A design must have one of these tags, if any is named.
    """
    replaces: str | None
    ratio: int
    """
    Percent of the replaced good's amount that is needed in its place.
    """
    good: str


class RulesetMetaCapType(TypedDict):
    name: str
    summary: str
    tags: list[str]
    requires: dict[str, int]
    needs: dict[str, int]
    """
    In hundredths, for each unit or structure built.
    """
    modifiers: list[RulesetModifier]
    kind: Literal["weapon", "propulsion", "systems", "armor", "turret"]
    ratings: dict[str, str]
    """
    A word for each stat.
    """
    templates: list[str]
    """
    The only templates that it fits. If none is named, it fits all.
    """
    needs_cap: bool
    """
    Whether a Meta-Cap of this type adds its Health and Profile to a design only if it has a cap.
    """
    refinement: list[RulesetModifier]
    """
    For each level of Refinement.
    """


class RulesetNeonRules(TypedDict):
    skills: dict[str, RulesetEntry]
    tasks: dict[str, RulesetNeonTask]
    kit: list[list[KitItem]]
    remedies: dict[str, RulesetSurgery]
    rounds: int
    """
    A skirmish that lasts so long is broken off.
    """
    cinematic: bool
    """
    Health is doubled.
    """
    realistic: bool
    """
    Healing is slow.
    """
    margins: RulesetMargins
    weapons: dict[str, RulesetnewdawnLeadersRulesSystemsNeonSchemaWeapon]
    fists: RulesetnewdawnLeadersRulesSystemsNeonSchemaWeapon
    armor: dict[str, RulesetnewdawnLeadersRulesSystemsNeonSchemaArmor]
    flaws: dict[str, RulesetnewdawnLeadersRulesSystemsNeonSchemaFlaw]
    average: int
    """
    The difficulty of first impressions, of resisting and of all else that names none.
    """
    hours_per_level: int
    """
    Times the level that is sought.
    """


class RulesetOpening(TypedDict):
    """
    What every faction starts with. Its Meta-Caps are proven.
    """

    citizens: int
    support: int
    tech_level: int
    stocks: dict[str, int]
    mobilised: dict[str, int]
    limits: dict[str, int]
    burn_limits: dict[str, int]
    templates: list[str]
    metacaps: dict[str, RulesetStockMetaCap]
    designs: list[RulesetDrawUp]
    structures: list[list[str]]
    """
    A list of designs for each home hex in turn.
    """
    batches: dict[str, int]
    minor_traits: list[str]
    """
    What a minor faction has in place of a point buy.
    """


class RulesetPercentileRules(TypedDict):
    skills: dict[str, RulesetEntry]
    tasks: dict[str, RulesetTaskRule]
    """
    The nation game's, and any others that the GM may call for.
    """
    kit: list[list[KitItem]]
    remedies: dict[str, RulesetWare]
    rounds: int
    """
    A skirmish that lasts so long is broken off.
    """
    races: dict[str, RulesetRace]
    weapons: dict[str, RulesetnewdawnLeadersRulesSystemsPercentileSchemaWeapon]
    fists: RulesetnewdawnLeadersRulesSystemsPercentileSchemaWeapon
    armor: dict[str, RulesetnewdawnLeadersRulesSystemsPercentileSchemaArmor]
    hit_areas: list[Literal["head", "torso", "left_arm", "right_arm", "left_leg", "right_leg"]]
    """
    One is drawn for each hit.
    """
    actions: int
    """
    In each second of a fight.
    """
    hours_per_lesson: int
    """
    Each lesson is a roll on LRN.
    """


class RulesetPost(TypedDict):
    name: str
    summary: str
    task: RulesetTask
    seats: int
    salary: int
    """
    A month, for an applicant of this calling with no better than even odds.
    """
    modifiers: list[RulesetModifier]
    """
    For each point of the holder's form. Where there are several holders, the best counts.
    """


class RulesetPowerRules(TypedDict):
    by_hand: int
    """
    Energy that a living nation always has, so that it can restart with no Fuel.
    """
    draft: int
    breakdown_loss: int
    sources: dict[str, RulesetPowerSource]
    keeps_fuel: bool
    """
    Whether next month's fuel has a claim, at the power stations' rank, when the month's bills are paid.
    """


class RulesetReflexRules(TypedDict):
    skills: dict[str, RulesetEntry]
    tasks: dict[str, RulesetTaskRule]
    """
    The nation game's, and any others that the GM may call for.
    """
    kit: list[list[KitItem]]
    remedies: dict[str, RulesetWare]
    rounds: int
    """
    A skirmish that lasts so long is broken off.
    """
    stage: Literal[1, 2, 3]
    """
    How much detail firearms have.
    """
    margins: RulesetMargins
    ratings: list[RulesetRating]
    """
    The first rolls one die, and each after it one more.
    """
    hours_per_point: int
    phases: tuple[Phase, Phase, Phase]
    """
    In the life of a poor, an ordinary and a seasoned character.
    """
    upbringing: dict[str, int]
    """
    The skill points that everyone has at 18.
    """
    life_paths: dict[str, RulesetLifePath]
    firearms: dict[str, RulesetFirearm]
    armor: dict[str, RulesetnewdawnLeadersRulesSystemsReflexSchemaArmor]
    spare_parts: int
    bands: dict[Literal["personal", "gunfighting", "cqb", "tight", "medium", "open", "sniping"], int]
    """
    Where each ends, in metres.
    """
    loads: list[RulesetLoad]
    ticks: RulesetTicks
    threats: RulesetThreats
    semi_automatic_rounds: int
    """
    What such a weapon fires to suppress.
    """
    spacing: int
    """
    Between those who share cover, in centimetres.
    """
    healing_days: tuple[HealingDay, HealingDay, HealingDay, HealingDay]
    """
    To mend a slight, moderate, serious and critical wound by one level, at rest and with FIT 7.
    """


class RulesetTravellerRules(TypedDict):
    skills: dict[str, RulesetSkill]
    tasks: dict[str, RulesetTaskRule]
    """
    The nation game's, and any others that the GM may call for.
    """
    kit: list[list[KitItem]]
    remedies: dict[str, RulesetWare]
    rounds: int
    """
    A skirmish that lasts so long is broken off.
    """
    margins: RulesetMargins
    weapons: dict[str, RulesetnewdawnLeadersRulesSystemsTravellerSchemaWeapon]
    fists: RulesetnewdawnLeadersRulesSystemsTravellerSchemaWeapon
    armor: dict[str, RulesetnewdawnLeadersRulesSystemsTravellerSchemaArmor]
    equipment: dict[str, RulesetEquipment]
    drugs: dict[str, RulesetDrug]
    bands: dict[Literal["personal", "close", "short", "medium", "long", "very_long", "distant"], int]
    """
    Where each ends, in metres.
    """
    hours_per_xp: int
    level_costs: list[LevelCost]
    """
    In XP, from level 0.
    """
    careers: list[Career]
    """
    The skills that a working life may bring.
    """
    quirks: list[Quirk]
    scars: list[Scar]
    eccentric_from: int
    """
    The SOC at which a character with no Sanity is eccentric, and not mad.
    """


class Run(TypedDict):
    """
    Months that are played one after another. With no `stops`, one that is over reached its last month.
    """

    faction: str
    first: int
    last: int
    stops: list[Stop]
    running: bool


class Scenarios(TypedDict):
    shipped: list[ShippedScenario]
    own: list[OwnScenario]


class SecretLog(TypedDict):
    """
    Every roll of a month with its target, and the events that no player is told of.
    """

    rolls: list[Roll]
    events: list[Event]
    hand_rolls: list[Thrown]
    overrides: list[Overridden]


class ServiceRecord(TypedDict):
    id: str
    name: str
    kind: Literal["design", "metacap"]
    flaw_chance: int | None
    untried_chance: int | None
    after_next: dict[Literal["battle", "blast", "exercise", "overrun", "running", "strike"], int]
    parts: list[PartRecord]
    trials: list[TrialRecord]
    discoveries: list[Discovery]
    fix: FixEstimate | None
    under_way: Fix | None


class ShownFigure(TypedDict):
    """
    A figure that the GM has made up, such as Legitimacy.
    """

    name: str
    description: str
    lowest: int
    highest: int
    value: int
    last_month: Total
    since: Total
    expected: Total
    modifiers: dict[str, FigureModifier]
    public: bool
    rivals: dict[str, int]


class Standings(TypedDict):
    """
    The major factions that still stand, the highest score first.
    """

    public: bool
    own: Total
    rank: int | None
    best_rank: int | None
    worst_rank: int | None
    nations: list[NationStanding]


class Suggestion(TypedDict):
    """
    Orders that belong together, and the reason for them.
    """

    id: str
    topic: Literal["covert", "diplomacy", "economy", "founding", "leaders", "military", "research"]
    reason: str
    orders: list[Order]
    needs: list[str]
    caution: str | None


class Suggestions(TypedDict):
    suggestions: list[Suggestion]


class Taken(TypedDict):
    added: list[Suggestion]
    skipped: list[Skipped]
    orders: list[Order]


class TokenList(TypedDict):
    tokens: list[TokenSummary]
    next: str | None


class TurnList(TypedDict):
    turns: list[TurnSummary]
    next: str | None


class Vacancies(TypedDict):
    """
    `starts` are the spare ones, to which a player may move their nation until the game starts.
    """

    nations: list[FreeNation]
    starts: list[Site]
    title: str
    opening: str


class WatchedGame(TypedDict):
    """
    A game as its public page shows it. All of it is `settings.delay` months late.
    """

    name: str
    settings: Order
    month: int | None
    factions: dict[str, Rival]
    relations: list[PublicRelation]
    standings: list[PublicStanding]
    editions: list[BackNumber]
    proclamations: list[Printed]


class WorldEditInput(TypedDict):
    at: NotRequired[Literal["start", "end"]]
    """
    The world that the turn starts from, or its held result. Default: `"start"`.
    """
    silent: NotRequired[bool]
    """
    Leave it out of the next report of each faction whose own figures it changes. Default: `false`.
    """
    reason: str
    """
    Kept with the revision. No player is told the reason.
    """
    edit: (
        RulingInput
        | ChangeStocksInput
        | ChangePeopleInput
        | SetTechnologyInput
        | GrantMetaCapInput
        | GrantDesignInput
        | GrantSpecialProjectInput
        | ChangeSpecialProjectInput
        | AddFlawInput
        | WaiveFlawInput
        | RevealFlawInput
        | RemoveFlawInput
        | RaiseBatchInput
        | ChangeBatchInput
        | RaiseStructureInput
        | ChangeStructureInput
        | ChangeHexInput
        | PaintMapInput
        | HideRelicInput
        | RemoveRelicInput
        | RollUpLeaderInput
        | ChangeLeaderInput
        | WoundLeaderInput
        | HealLeaderInput
        | StageSkirmishInput
        | DirectBatchInput
        | TriggerEventInput
        | AddModifierInput
        | SetRelationInput
        | NewFactionInput
        | SetVictoryInput
        | SetPublicScoresInput
        | SetTeamInput
        | DefineFigureInput
        | ShowFigureInput
        | RemoveFigureInput
        | ChangeFigureInput
        | ReplaceInput
    )
    factions: NotRequired[list[Faction1]]
    """
    To make the edit for many factions, name them here and write `*` for the faction in the edit.
    """


class BattleReport(TypedDict):
    hex: str
    victors: list[str]
    belligerents: list[Belligerent]
    rounds: list[Round]
    flaws_found: list[str]
    overrun: bool


class Chain(TypedDict):
    links: list[Link]
    uses: dict[str, dict[str, int]]
    bottleneck: Bottleneck | None


class ChoiceInput(TypedDict):
    name: str
    text: NotRequired[str | Literal[""]]
    """
    What the player is told of it before choosing.
    """
    outcome: NotRequired[str | Literal[""]]
    """
    What the player is told afterwards.
    """
    edits: NotRequired[list[Edits]]
    """
    If any of them cannot be made, the default is taken instead.
    """


class Comparison(TypedDict):
    """
    Every faction's main figures and custom figures. Scavengers are left out.
    """

    figures: list[FigureHeading]
    factions: list[FactionTrends]


class ContingentInput(TypedDict):
    design: str | GuessInput
    units: int
    experience: NotRequired[int]
    """
    Default: `0`.
    """
    morale: NotRequired[int | None]
    stance: NotRequired[Literal["attack", "defend", "evade"] | None]
    retreat_at: NotRequired[int | None]
    layer: NotRequired[Literal["high", "low", "surface", "shallow", "deep"] | None]


class ConversationList(TypedDict):
    conversations: list[ConversationSummary]
    next: str | None


class Court(TypedDict):
    system: Literal["neon", "percentile", "reflex", "traveller"] | None
    people: dict[str, Leader]
    search: Search | None
    prisoners: dict[str, Prisoner]
    picked_clean: dict[str, int]
    missions_out: int
    departed: list[Epitaph]


class Debrief(TypedDict):
    """
    Last month: up to three things that mattered most, and then all the rest by topic.
    """

    highlights: list[Highlight]
    sections: list[ReportSection]
    reasons: list[list[BattleReason]]


class DilemmaInput(TypedDict):
    choices: list[ChoiceInput]
    default: str
    """
    The name of the choice that is taken if no answer comes.
    """
    months: NotRequired[int]
    """
    How many turns the player has to answer in. Default: `1`.
    """


class Drafts(TypedDict):
    drafts: list[Order]


class Edition(TypedDict):
    """
    The gazette of one month.
    """

    number: int
    month: int
    date: str
    lead: Order | None
    headlines: list[Headline]
    proclamations: list[Printed]
    factions: dict[str, Rival]
    relations: list[PublicRelation]


class Ending(TypedDict):
    """
    The end of a game. Until it is unsealed, this holds only what the seat knew already.
    """

    verdict: Verdict | None
    unsealed: bool
    standings: Standings
    months: list[int]
    histories: list[NationHistory]
    flaws: list[UnfoundFlaw] | None


class GameList(TypedDict):
    games: list[Listing]
    next: str | None


class Guesses(TypedDict):
    """
    The battle fought against three guesses at the defenders. Your batches are the attacker.
    """

    weaker: Odds
    likely: Odds
    stronger: Odds


class InvitationOffer(TypedDict):
    """
    What an invitation offers. `faction` is the name of its seat, if it is for a particular one.

    `vacancies` is null unless it lets you pick a nation.
    """

    game: Listing
    role: Role
    faction: str | None
    expires: str
    vacancies: Vacancies | None


class KeptOrders(TypedDict):
    month: int
    date: str
    orders: list[Order]


class KeptOrdersList(TypedDict):
    months: list[KeptOrders]


class MetaCap(TypedDict):
    id: str
    name: str
    type: str
    caps: dict[str, int]
    base: str | None
    fixes: list[str]
    researched: bool
    service: int
    flaws: list[Defect]
    origin: str | None
    frame_of: str | None
    provenance: Provenance | None


class ObjectiveInput(TypedDict):
    """
    It is achieved at the end of the first month in which its conditions are met.
    """

    match: NotRequired[Literal["all", "any"]]
    """
    Whether all of the conditions must be met, or any one. Default: `"all"`.
    """
    conditions: list[Conditions]
    months: NotRequired[int | None]
    """
    How many turns the player has to achieve it in. Left out, there is no limit.
    """
    outcome: NotRequired[str | Literal[""]]
    """
    What the player is told on achieving it.
    """
    edits: NotRequired[list[Edits]]
    """
    The reward.
    """


class PricedProjectInput(TypedDict):
    name: str
    text: NotRequired[str | None]
    """
    What it is, and what it will bring. The faction reads this.
    """
    cost: dict[str, int]
    """
    What it costs each month.
    """
    months: int
    """
    How long it takes if each month is paid in full.
    """
    paused: NotRequired[bool]
    """
    Nothing is paid until the player chooses to start it. Default: `false`.
    """
    flaw: NotRequired[str | None]
    """
    A hidden flaw. The faction reads this only when the work should be over.
    """
    overrun: NotRequired[int]
    """
    The months of work that the hidden flaw adds. Default: `0`.
    """
    reward: NotRequired[RewardInput]
    """
    The faction learns of it only when the project is finished. Default: `{"text": "", "edits": []}`.
    """


class Report(TypedDict):
    month: int
    events: list[Event]
    ledger: list[Account]
    works: list[Work]
    figures: dict[str, Total]
    built: dict[str, int]
    morale: dict[str, Total]
    tech_rolls: list[YearEndRoll]
    stories: list[Story]
    battles: list[BattleReport]
    discoveries: list[Discovery]
    plot: list[Episode]
    batches_gone: dict[str, str]


class Research(TypedDict):
    levels: dict[str, int]
    points: dict[str, int]
    commitment: int
    commitment_floor: int
    point_months: int
    focus: str | None
    templates: list[str]
    metacaps: dict[str, MetaCap]
    projects: list[Project]
    designs: dict[str, Design]
    trials: list[Trial]
    discoveries: list[Discovery]
    fixes: dict[str, Fix]


class RulesetCourtRules(TypedDict):
    most: int
    """
    The leaders that a faction may have.
    """
    first_applicants: list[str]
    posts: dict[str, RulesetPost]
    recruiting: RulesetRecruiting
    leading: RulesetLeading
    missions: RulesetMissions
    tuition: int
    study_hours: int
    """
    In a month, for one with no post.
    """
    spare_hours: int
    """
    For one who holds a post.
    """
    field_hours: int
    """
    What a mission or a battle is worth.
    """
    ransom_months: int
    """
    Of salary: what a captor asks, until it says otherwise.
    """
    given_names: list[GivenName]
    family_names: list[FamilyName]


class WarGameQueryInput(TypedDict):
    attacker: list[ContingentInput]
    defender: list[ContingentInput]
    """
    The defending side, which has the cover of the ground.
    """
    terrain: NotRequired[str]
    """
    Default: `"open"`.
    """
    features: NotRequired[list[Feature]]
    trials: NotRequired[int]
    """
    Default: `200`.
    """


class AttackOdds(TypedDict):
    hex: str
    seen: int | None
    attackers: list[str]
    defenders: list[Contact]
    odds: Guesses | None
    caveats: list[str]


class Forecast(TypedDict):
    """
    The month's report, and how things would stand after it.
    """

    report: Report
    citizens: int
    support: int
    stocks: dict[str, int]
    queue: list[Job]
    batches: dict[str, Batch]
    projects: dict[str, ProjectSheet]
    special_projects: dict[str, SpecialProject]


class ItemInput(TypedDict):
    """
    In an edit, the faction `*` is each one that the item fires for, and the hex `capital` is the
    capital of the edit's faction. An edit that names no `*` is made once.
    """

    title: str
    text: NotRequired[str | Literal[""]]
    """
    In Markdown.
    """
    when: NotRequired[WhenInput]
    """
    Default: `{"match": "all", "conditions": [], "turn": null}`.
    """
    to: NotRequired[list[ToItem]]
    """
    The factions that it is for, by id or by name. With none named, it is for every major faction.
    """
    public: NotRequired[bool]
    """
    It is printed in the gazette, and fires for all as soon as its conditions are met for one. Default: `false`.
    """
    edits: NotRequired[list[Edits]]
    dilemma: NotRequired[DilemmaInput | None]
    objective: NotRequired[ObjectiveInput | None]


class JudgementInput(TypedDict):
    at: NotRequired[Literal["start", "end"]]
    """
    The world that the turn starts from, or its held result. Default: `"start"`.
    """
    silent: NotRequired[bool]
    """
    Leave it out of the next report of each faction whose own figures it changes. Default: `false`.
    """
    faction: str
    action: str
    text: str
    rolls: NotRequired[list[ThrowInput]]
    edits: NotRequired[list[Edits]]
    project: NotRequired[PricedProjectInput | None]
    """
    A special project for this faction.
    """
    cap: NotRequired[NewCapInput | None]
    """
    A new cap for this faction alone. It changes the rules, so a held result is played again.
    """


class Nation(TypedDict):
    """
    One faction's whole state. It holds only what its owner may know.
    """

    id: str
    name: str
    capital: str
    citizens: int
    support: int
    province: str
    conquered: dict[str, int]
    traits: list[str]
    conditions: dict[str, Condition]
    territory: list[str]
    chart: dict[str, Sighting]
    places_seen: dict[str, Place | None]
    actions: dict[str, FreeAction]
    relations: dict[str, Relation]
    offers: list[Offer]
    treaty_terms: list[Terms]
    remarks: list[Remark]
    grievances: list[Grievance]
    civil_war: CivilWar | None
    counters: dict[str, int]
    research: Research
    economy: Economy
    forces: Forces
    deals: dict[str, Deal]
    court: Court
    dossiers: dict[str, Dossier]
    agents_out: int
    creation_points: int | None
    incidents: list[Incident]
    dilemmas: dict[str, OpenDilemma]
    objectives: dict[str, HeldObjective]


class Plot(TypedDict):
    items: dict[str, ItemInput]
    fired: dict[str, dict[str, Firing]]


class PlotEntry(TypedDict):
    id: str
    item: ItemInput
    state: Literal["done", "open", "scheduled", "waiting"]
    month: int
    condition: str
    due: list[str]
    fired: dict[str, Firing]
    faults: list[str]


class Ruleset(TypedDict):
    reflex: RulesetReflexRules
    percentile: RulesetPercentileRules
    traveller: RulesetTravellerRules
    neon: RulesetNeonRules
    map: RulesetMapRules
    terrain: dict[str, RulesetTerrain]
    features: dict[str, RulesetFeature]
    deposits: dict[str, RulesetDeposit]
    goods: dict[str, RulesetGood]
    people: RulesetPeopleRules
    support: RulesetSupportRules
    contaminants: dict[str, RulesetContaminant]
    diplomacy: RulesetDiplomacyRules
    traits: dict[str, RulesetTrait]
    rulings_kept: int
    """
    Months for which an answered action stays in the briefing.
    """
    technology: dict[str, RulesetTechnology]
    advancement: RulesetAdvancementRules
    projects: RulesetProjectRules
    words: dict[str, int]
    """
    Each rating word as a percentage of Medium.
    """
    caps: dict[str, RulesetCap]
    metacap_types: dict[str, RulesetMetaCapType]
    flaws: dict[str, RulesetnewdawnResearchRulesSchemaFlaw]
    materials: dict[str, RulesetMaterial]
    templates: dict[str, RulesetTemplate]
    designs: RulesetDesignRules
    audiences: dict[
        Literal["caps", "flaws", "materials", "traits", "events"], dict[str, list[str] | Literal["everyone"]]
    ]
    """
    By table and key, the factions that a private entry is for. Any other entry is public.

    A player's copy names no faction but their own.
    """
    hidden_flaws: dict[str, str]
    """
    By cap, a flaw that each new Meta-Cap with that cap has. It is empty in a player's copy.
    """
    sectors: dict[str, RulesetSector]
    mines: dict[str, RulesetMine]
    processes: dict[str, RulesetProcess]
    power: RulesetPowerRules
    industry: RulesetMobilised
    labs: RulesetMobilised
    treasury: RulesetTreasuryRules
    comforts: RulesetComfortRules
    structures: RulesetStructureRules
    prospecting: RulesetProspectingRules
    mobility: dict[str, RulesetMobility]
    ground: dict[str, RulesetGround]
    sight: RulesetSightRules
    logistics: RulesetLogisticsRules
    combat: RulesetCombatRules
    nerve: RulesetNerveRules
    morale: RulesetMoraleRules
    experience: RulesetExperienceRules
    salvage: RulesetSalvageRules
    warheads: dict[str, RulesetWarhead]
    strikes: RulesetStrikeRules
    bombardment: RulesetBombardmentRules
    blockade: RulesetBlockadeRules
    sea_lanes: RulesetSeaLaneRules
    civil_war: RulesetCivilWarRules
    deals: RulesetDealRules
    scavengers: RulesetScavengerRules
    relics: RulesetRelicRules | None
    """
    Without it, ruins hide no relics.
    """
    covert: RulesetCovertRules
    leaders: RulesetCourtRules
    format: Literal[1]
    name: str
    opening: RulesetOpening
    collapse: RulesetCollapse
    creation: RulesetCreationRules
    presets: dict[str, RulesetPreset]
    fortune: RulesetFortuneRules
    events: dict[str, RulesetWorldEvent]
    score: RulesetScoreRules


class Secrets(TypedDict):
    """
    What only the GM may know.
    """

    salt: str
    undiscovered: dict[str, dict[str, int]]
    flaws: dict[str, dict[str, list[Defect]]]
    project_flaws: dict[str, dict[str, ProjectFlaw]]
    promise: dict[str, dict[str, Promise]]
    directions: dict[str, dict[str, Direction]]
    relics: dict[str, Relic]
    deceits: dict[str, dict[str, Deceit]]
    custom_figures: dict[str, CustomFigure]
    figure_values: dict[str, dict[str, FigureValue]]
    plot: Plot


class Situation(TypedDict):
    """
    What needs your attention, and what lies ahead.

    `forecasts` are of this month with the saved orders, and of the next two with none.
    """

    concerns: list[Concern]
    forecasts: list[Forecast]
    chain: Chain
    year_end: YearEndOdds


class Timeline(TypedDict):
    items: list[PlotEntry]


class World(TypedDict):
    format: int
    month: int
    factions: dict[str, Rival]
    nations: dict[str, Nation]
    extent: Extent
    hexes: dict[str, Hex1]
    places: dict[str, Place]
    regions: list[Region]
    known_geography: bool
    old_world: OldWorld
    calendar: Calendar
    title: str
    opening: str
    credit: str
    wrecks: dict[str, list[Wreck]]
    secrets: Secrets
    tech_level: int
    characters: Literal["neon", "percentile", "reflex", "traveller"] | None
    eventful: bool
    victory: Victory
    verdict: Verdict | None
    public_news: list[PublicNews]
    public_scores: bool


class Briefing(TypedDict):
    format: int
    month: int
    date: str
    calendar: Calendar
    nation: Nation
    factions: dict[str, Rival]
    public_relations: list[PublicRelation]
    provinces: dict[str, str]
    extent: Extent
    old_map: OldMap
    places: dict[str, Place]
    regions: list[Region]
    credit: str
    victory: Victory
    goal: str
    verdict: Verdict | None
    outlook: Outlook
    scores: dict[str, int] | None
    custom_figures: list[ShownFigure]
    metacaps: dict[str, MetaCapSheet]
    projects: dict[str, ProjectSheet]
    designs: dict[str, DesignSheet]
    leaders: dict[str, Appraisal]
    report: Report | None


class CheckAnswer(TypedDict):
    """
    The orders as they were understood, and the month that they would bring with no dice and no rivals.
    """

    orders: list[Order]
    problems: list[Problem]
    forecast: Forecast


class GameState(TypedDict):
    """
    What a game under way has besides its map.
    """

    nations: dict[str, Nation]
    wrecks: dict[str, list[Wreck]]
    secrets: Secrets


class Scenario(TypedDict):
    format: int
    title: str
    opening: str
    credit: str
    hexes: dict[str, Hex1]
    undiscovered: dict[str, dict[str, int]]
    places: dict[str, Place]
    regions: list[Region]
    known_geography: bool
    on_earth: OnEarth | None
    starts: list[Start]
    factions: dict[str, Faction]
    calendar: Calendar
    month: int
    house_rules: str
    victory: Victory
    public_scores: bool
    custom_figures: dict[str, CustomFigure]
    plot: dict[str, ItemInput]
    tech_level: int | None
    characters: Literal["neon", "none", "percentile", "reflex", "traveller"]
    events: bool
    schedule: Schedule | None
    state: GameState | None
