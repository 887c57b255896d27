"""What an archive holds. Every model of the project is either carried or left out here, with the reason."""

from typing import NamedTuple

FORMAT = 1
MANIFEST = "manifest.json"


class Table(NamedTuple):
    model: str
    game: str
    """The lookup that leads from the model to its game."""
    private: bool = False
    """It stays out of the copy that anyone in an unsealed game may download."""

    @property
    def file(self) -> str:
        return f"{self.model}.jsonl"


# Each comes after all that it refers to.
CARRIED = (
    Table("games.Game", "pk"),
    Table("games.Seat", "game"),
    Table("games.Application", "game", private=True),
    Table("games.OpeningSheets", "game"),
    Table("games.OpeningScenario", "game"),
    Table("games.StoredRuleset", "revisions__game"),
    Table("games.Revision", "game"),
    Table("games.SecretRolls", "revision__game"),
    Table("games.Turn", "game"),
    Table("games.Stream", "turn__game"),
    Table("games.Narrative", "turn__game"),
    Table("games.Override", "turn__game"),
    Table("games.HandRoll", "turn__game"),
    Table("games.Reveal", "turn__game"),
    Table("games.Dispute", "turn__game"),
    Table("games.WorldEdit", "turn__game"),
    Table("games.AuditEntry", "game"),
    Table("hosting.StoredBriefing", "revision__game"),
    Table("hosting.OrderSheet", "turn__game"),
    Table("hosting.SavedDraft", "seat__game", private=True),
    Table("hosting.UnsentText", "seat__game", private=True),
    Table("hosting.Notice", "game", private=True),
    Table("writing.Picture", "game", private=True),
    Table("writing.PostDraft", "game", private=True),
    Table("hosting.Profile", "seat__game"),
    Table("hosting.Portrait", "seat__game", private=True),
    Table("hosting.Notebook", "game", private=True),
    Table("hosting.LeadStory", "game"),
    Table("hosting.PublicPage", "game"),
    Table("factions.Conversation", "game", private=True),
    Table("factions.Membership", "conversation__game", private=True),
    Table("factions.Message", "conversation__game", private=True),
    Table("factions.SavedAction", "seat__game", private=True),
    Table("factions.Article", "author__game"),
    Table("factions.EarlierVersion", "article__author__game"),
    Table("factions.Answer", "author__game"),
)

_DERIVED = "It is rebuilt from the revisions."

# So is every model that extends `factions.models.Record`.
LEFT_OUT = {
    "accounts.User": "Only a name and a date of joining are carried, in the manifest.",
    "games.Token": "It is a secret.",
    "games.SavedScenario": "It is a user's, and no game's.",
    "games.Invitation": "Its code is a secret.",
    "hosting.Subscription": "It is a user's, and holds secrets.",
    "hosting.Letter": "It would be sent twice.",
    "hosting.GameChannel": "Its webhook is a secret.",
    "hosting.WebhookPost": "It would be posted twice.",
    "hosting.EarlierOrders": "An open turn is opened afresh, with nothing to undo.",
    "hosting.Receipt": "It is the server's, and only the request that it answers can read it.",
    "hosting.Heartbeat": "It is the server's.",
    "hosting.CalendarEvent": "It is written again when a calendar next asks.",
    "hosting.IndexMark": _DERIVED,
    "factions.Faction": _DERIVED,
}
