"""A method for each route of the API. Made by scripts/client-types: do not edit it."""

from collections.abc import Iterator
from typing import Any, cast
from urllib.parse import quote

from newdawn_client import types
from newdawn_client.scope import Scope, given


class Routes:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope


class ClientRoutes(Routes):
    def list_games(self) -> Iterator[types.Listing]:
        """List those of your games that this token can reach, newest first."""
        return self._scope.pages("games/", "games")

    def watch_game(self, game: str) -> types.WatchedGame:
        """Read a public game's factions, standings and list of editions."""
        return cast(types.WatchedGame, self._scope.json("GET", f"watch/{quote(game)}/"))

    def watch_edition(self, game: str, month: int) -> types.Edition:
        """Read an edition of a public game's gazette."""
        return cast(types.Edition, self._scope.json("GET", f"watch/{quote(game)}/editions/{month}/"))

    def watch_nations(self, game: str) -> types.FactbookList:
        """Read the flags and factbooks of a public game's nations."""
        return cast(types.FactbookList, self._scope.json("GET", f"watch/{quote(game)}/nations/"))

    def watch_map(self, game: str) -> types.PublicMap:
        """Read a public game's map, if its GM shows one."""
        return cast(types.PublicMap, self._scope.json("GET", f"watch/{quote(game)}/map/"))

    def list_open_games(self) -> Iterator[types.Listing]:
        """List the games that you could join, newest first."""
        return self._scope.pages("lobby/", "games")

    def get_listing(self, game: str) -> types.Listing:
        """Get one game as the lobby shows it, with your seat or the state of your application."""
        return cast(types.Listing, self._scope.json("GET", f"lobby/{quote(game)}/"))

    def get_vacancies(self, game: str) -> types.Vacancies:
        """List a game's free nations and spare starts."""
        return cast(types.Vacancies, self._scope.json("GET", f"lobby/{quote(game)}/vacancies/"))

    def take_start(self, game: str, body: types.StartChoiceInput) -> None:
        """Move your nation to a spare start, before the game starts."""
        self._scope.send("POST", f"lobby/{quote(game)}/start/", json=body)

    def join_game(self, game: str, body: types.JoiningInput) -> types.Listing:
        """Take a free seat or, where a GM approves each player, apply for one."""
        return cast(types.Listing, self._scope.json("POST", f"lobby/{quote(game)}/join/", json=body))

    def leave_game(self, game: str) -> None:
        """Withdraw your application, or give up your seat, your share in one or your place as a spectator."""
        self._scope.send("POST", f"lobby/{quote(game)}/leave/")

    def get_invitation(self, code: str) -> types.InvitationOffer:
        """See what an invitation offers. Its code is the last part of its link."""
        return cast(types.InvitationOffer, self._scope.json("GET", f"invitations/{quote(code)}/"))

    def accept_invitation(self, code: str, body: types.ArrivalInput) -> types.Listing:
        """Accept an invitation."""
        return cast(types.Listing, self._scope.json("POST", f"invitations/{quote(code)}/", json=body))

    def open_sandbox(self, body: types.PracticeInput) -> types.Listing:
        """Start a new private game, whose turns run as soon as you are ready."""
        return cast(types.Listing, self._scope.json("POST", "sandboxes/", json=body))

    def discard_sandbox(self, game: str) -> None:
        """Delete a practice game permanently."""
        self._scope.send("DELETE", f"sandboxes/{quote(game)}/")

    def list_scenarios(self) -> types.Scenarios:
        """The scenarios that come with the game, and all of your own."""
        return cast(types.Scenarios, self._scope.json("GET", "scenarios/"))

    def upload_scenario(self, body: Any) -> types.OwnScenario:
        """Add a scenario to your list. The body is its file."""
        return cast(types.OwnScenario, self._scope.json("POST", "scenarios/", json=body))

    def download_scenario(self, scenario: str) -> types.Scenario:
        """The file of one of your own scenarios, or of a shipped one with new hidden deposits and no plot."""
        return cast(types.Scenario, self._scope.json("GET", f"scenarios/{quote(scenario)}/"))

    def delete_scenario(self, scenario: str) -> None:
        """Delete one of your own. Games that were started from it go on."""
        self._scope.send("DELETE", f"scenarios/{quote(scenario)}/")

    def get_me(self) -> types.Me:
        """Get the user who owns this token, and what the token is limited to."""
        return cast(types.Me, self._scope.json("GET", "me/"))

    def get_preferences(self) -> types.Preferences:
        """Get your time zone, and the notices that you are sent by mail and Discord."""
        return cast(types.Preferences, self._scope.json("GET", "me/preferences/"))

    def put_preferences(self, body: types.PreferencesInput) -> None:
        """Replace your time zone and your choice of notices."""
        self._scope.send("PUT", "me/preferences/", json=body)

    def get_calendar(self) -> types.CalendarFeed:
        """Get the address at which a calendar can subscribe to your deadlines."""
        return cast(types.CalendarFeed, self._scope.json("GET", "me/calendar/"))

    def renew_calendar(self) -> types.CalendarFeed:
        """Give your calendar feed a new address. The old one stops working."""
        return cast(types.CalendarFeed, self._scope.json("POST", "me/calendar/"))

    def list_deputy_requests(self) -> types.DeputyRequests:
        """List the seats that you are asked to play while their players are away."""
        return cast(types.DeputyRequests, self._scope.json("GET", "me/deputy-requests/"))

    def answer_deputy_request(self, game: str, faction: str, body: types.DeputyAnswerInput) -> None:
        """Agree to play a seat while its player is away, or decline."""
        self._scope.send("POST", f"me/deputy-requests/{quote(game)}/{quote(faction)}/", json=body)

    def list_tokens(self) -> Iterator[types.TokenSummary]:
        """List your tokens, newest first, without their secrets."""
        return self._scope.pages("tokens/", "tokens")

    def make_token(self, body: types.TokenRequestInput) -> types.NewToken:
        """Make a token. Its secret is in this answer and nowhere else."""
        return cast(types.NewToken, self._scope.json("POST", "tokens/", json=body))

    def revoke_token(self, token: str) -> None:
        """Revoke a token by its id. It stops working at once."""
        self._scope.send("DELETE", f"tokens/{quote(token)}/")


class GameRoutes(Routes):
    def get_game(self) -> types.GameOverview:
        """Get the game's pace, its seats and its current turn."""
        return cast(types.GameOverview, self._scope.json("GET", ""))

    def list_turns(self) -> Iterator[types.TurnSummary]:
        """List every turn so far, oldest first, except those that a rollback superseded."""
        return self._scope.pages("turns/", "turns")

    def get_turn(self, turn: str = "current") -> types.TurnSummary:
        """Get one turn's state, even if it is superseded."""
        return cast(types.TurnSummary, self._scope.json("GET", f"turns/{turn}/"))

    def get_briefing(self, turn: str = "current") -> types.Briefing:
        """Get all that the seat knows as the turn starts, with the report of the month before."""
        return cast(types.Briefing, self._scope.json("GET", f"turns/{turn}/briefing/"))

    def get_orders(self, turn: str = "current") -> types.Orders:
        """Get the seat's saved orders. With `Accept: text/plain` they come as text."""
        return cast(types.Orders, self._scope.json("GET", f"turns/{turn}/orders/"))

    def put_orders(self, body: types.OrderListInput, turn: str) -> types.CheckAnswer:
        """Replace the whole list of orders. If any has an error, the answer is 400 and nothing changes."""
        return cast(types.CheckAnswer, self._scope.json("PUT", f"turns/{turn}/orders/", json=body))

    def undo_orders(self, turn: str) -> types.Orders:
        """Put the saved orders back as they were before their last change."""
        return cast(types.Orders, self._scope.json("POST", f"turns/{turn}/orders/undo/"))

    def check_orders(self, body: types.OrderListInput, turn: str) -> types.CheckAnswer:
        """Check a list and forecast the month, saving nothing. Errors in the orders still give 200."""
        return cast(types.CheckAnswer, self._scope.json("POST", f"turns/{turn}/check/", json=body))

    def put_ready(self, body: types.ReadinessInput, turn: str) -> types.ReadyAnswer:
        """Say whether you are ready. Saved orders run at the deadline either way."""
        return cast(types.ReadyAnswer, self._scope.json("PUT", f"turns/{turn}/ready/", json=body))

    def get_options(self, turn: str = "current") -> types.OrderOptions:
        """List each kind of order that there is, with the choices that the site's form would offer now."""
        return cast(types.OrderOptions, self._scope.json("GET", f"turns/{turn}/options/"))

    def list_idle_forces(self, turn: str = "current") -> types.IdleForces:
        """List the armies and batches that have nothing to do, given the saved orders."""
        return cast(types.IdleForces, self._scope.json("GET", f"turns/{turn}/idle/"))

    def get_attack_odds(self, turn: str = "current", *, batch: list[str], hex: str) -> types.AttackOdds:
        """Work out the odds of an attack on what was last sighted at a hex, given the saved orders."""
        return cast(
            types.AttackOdds,
            self._scope.json("GET", f"turns/{turn}/odds/", params=given(batch=batch, hex=hex)),
        )

    def suggest_orders(self, turn: str = "current", *, adviser: str | None = None) -> types.Orders:
        """Get the orders that an adviser would add to yours, as one list. Nothing is saved."""
        return cast(
            types.Orders, self._scope.json("GET", f"turns/{turn}/suggestion/", params=given(adviser=adviser))
        )

    def list_suggestions(self, turn: str = "current", *, adviser: str | None = None) -> types.Suggestions:
        """List an adviser's suggestions, each with its reason, from your briefing alone."""
        return cast(
            types.Suggestions,
            self._scope.json("GET", f"turns/{turn}/suggestions/", params=given(adviser=adviser)),
        )

    def take_suggestions(self, body: types.TakingInput, turn: str) -> types.Taken:
        """Add these suggestions, and those that they need, to your saved orders. A repeat adds nothing."""
        return cast(types.Taken, self._scope.json("POST", f"turns/{turn}/suggestions/", json=body))

    def get_situation(self, turn: str = "current") -> types.Situation:
        """Get the outlook with your saved orders: concerns, forecasts, the bottleneck and December's odds."""
        return cast(types.Situation, self._scope.json("GET", f"turns/{turn}/situation/"))

    def get_debrief(self, turn: str = "current") -> types.Debrief:
        """Get what mattered most in the month before, the rest by topic, and the reasons for each battle."""
        return cast(types.Debrief, self._scope.json("GET", f"turns/{turn}/debrief/"))

    def get_scores(self, turn: str = "current") -> types.Standings:
        """Get every major faction's score: exact if scores are public, or else your estimate."""
        return cast(types.Standings, self._scope.json("GET", f"turns/{turn}/scores/"))

    def get_summary(self, turn: str = "current") -> str:
        """Get your position, what needs attention and last month, as Markdown to write text orders from."""
        return self._scope.send("GET", f"turns/{turn}/summary/", media_type="text/markdown").text

    def get_report(self, turn: str = "current", *, markup: str | None = None) -> str:
        """Export the nation as the turn starts, and the report of the month before, in Markdown or BBCode."""
        return self._scope.send(
            "GET", f"turns/{turn}/report/", params=given(markup=markup), media_type="text/plain"
        ).text

    def get_table(self, table: str, turn: str = "current") -> str:
        """Export one of your tables as CSV."""
        return self._scope.send("GET", f"turns/{turn}/tables/{quote(table)}/", media_type="text/csv").text

    def get_map(self, turn: str = "current") -> bytes:
        """Export your map as an SVG picture, without this month's orders."""
        return self._scope.send("GET", f"turns/{turn}/map/", media_type="image/svg+xml").content

    def get_service_record(self, subject: str, turn: str = "current") -> types.ServiceRecord:
        """Get the trials, odds of a hidden flaw and price of a fix of a design or a Meta-Cap, by its id."""
        return cast(
            types.ServiceRecord, self._scope.json("GET", f"turns/{turn}/service-records/{quote(subject)}/")
        )

    def get_history(self, turn: str = "current") -> types.History:
        """Get your support, citizens, land, score and stocks in every month before this turn."""
        return cast(types.History, self._scope.json("GET", f"turns/{turn}/history/"))

    def get_ruleset(self, turn: str = "current") -> types.Ruleset:
        """Get the ruleset that this turn is played by, as far as your faction knows it."""
        return cast(types.Ruleset, self._scope.json("GET", f"turns/{turn}/ruleset/"))

    def get_dice(self, turn: str = "current") -> types.DiceRecord:
        """Get the turn's commitments and, once it is published, your seeds and rolls, for `newdawn
        verify`."""
        return cast(types.DiceRecord, self._scope.json("GET", f"turns/{turn}/dice/"))

    def list_own_disputes(self, turn: str = "current") -> Iterator[types.OwnDispute]:
        """List the seat's disputes of this turn, newest first."""
        return self._scope.pages(f"turns/{turn}/disputes/", "disputes")

    def raise_dispute(self, body: types.ComplaintInput, turn: str) -> types.OwnDispute:
        """Challenge this turn's published result, which opens its sealed rolls to the referee."""
        return cast(types.OwnDispute, self._scope.json("POST", f"turns/{turn}/disputes/", json=body))

    def step_back(self, turn: str) -> types.TurnSummary:
        """In a practice game, go back to the start of this turn. The answer is the new current turn."""
        return cast(types.TurnSummary, self._scope.json("POST", f"turns/{turn}/step-back/"))

    def get_run(self, turn: str = "current") -> types.Run:
        """Read the run that is playing this turn or, if it stopped as the turn opened, why it did."""
        return cast(types.Run, self._scope.json("GET", f"turns/{turn}/run-on/"))

    def run_on(self, body: types.RunOnInput, turn: str) -> types.Run:
        """In a practice game, play this turn and those after it, until something needs you."""
        return cast(types.Run, self._scope.json("POST", f"turns/{turn}/run-on/", json=body))

    def stop_running(self, turn: str) -> None:
        """Stop the game's run after the month that is being played, whichever turn is named."""
        self._scope.send("DELETE", f"turns/{turn}/run-on/")

    def resolve_turn(self, turn: str) -> types.TurnSummary:
        """Close an open turn now, retry a failed one, or rerun a held one."""
        return cast(types.TurnSummary, self._scope.json("POST", f"turns/{turn}/resolve/"))

    def publish_turn(self, turn: str) -> types.TurnSummary:
        """Publish a result that is held for review."""
        return cast(types.TurnSummary, self._scope.json("POST", f"turns/{turn}/publish/"))

    def roll_back(
        self, body: types.RollbackInput, turn: str, *, ask: bool | None = None
    ) -> types.TurnSummary:
        """Go back to the start of this turn. The answer is the turn that is now current."""
        return cast(
            types.TurnSummary,
            self._scope.json("POST", f"turns/{turn}/rollback/", json=body, params=given(ask=ask)),
        )

    def dry_run(self, turn: str) -> types.Digest:
        """Play the open turn with the orders so far and throwaway dice. Only the audit log keeps a trace."""
        return cast(types.Digest, self._scope.json("POST", f"turns/{turn}/dry-run/"))

    def get_digest(self, turn: str = "current") -> types.Digest:
        """Get a summary of the turn's result, whether it is held or published."""
        return cast(types.Digest, self._scope.json("GET", f"turns/{turn}/digest/"))

    def narrate(self, body: types.NarrationInput, turn: str) -> types.TurnSummary:
        """Set the narrative that is published with the turn, for one faction or for everyone."""
        return cast(types.TurnSummary, self._scope.json("PUT", f"turns/{turn}/narrative/", json=body))

    def override_roll(self, body: types.OverridingInput, turn: str) -> types.TurnSummary:
        """Change a roll of a held turn, which is resolved again with all its other dice as they were."""
        return cast(types.TurnSummary, self._scope.json("POST", f"turns/{turn}/overrides/", json=body))

    def reveal_roll(self, body: types.RevealingInput, turn: str) -> types.TurnSummary:
        """Show a secret roll to one faction, or to everyone."""
        return cast(types.TurnSummary, self._scope.json("POST", f"turns/{turn}/reveals/", json=body))

    def get_audit_log(self, turn: str = "current") -> Iterator[types.Act]:
        """List what the GMs did while this month was the current one, oldest first."""
        return self._scope.pages(f"turns/{turn}/audit/", "acts")

    def list_edits(self, turn: str = "current") -> Iterator[types.EditSummary]:
        """List the edits in force, from the game's first turn to this one."""
        return self._scope.pages(f"turns/{turn}/edits/", "edits")

    def edit_world(
        self, body: types.WorldEditInput, turn: str, *, ask: bool | None = None
    ) -> types.TurnSummary:
        """Change the world. An edit at the start of a held turn has it resolved again."""
        return cast(
            types.TurnSummary,
            self._scope.json("POST", f"turns/{turn}/edits/", json=body, params=given(ask=ask)),
        )

    def undo_edit(self, body: types.UndoingInput, turn: str, *, ask: bool | None = None) -> types.TurnSummary:
        """Take back an edit or a change of rules, and nothing that has happened since."""
        return cast(
            types.TurnSummary,
            self._scope.json("POST", f"turns/{turn}/edits/undo/", json=body, params=given(ask=ask)),
        )

    def rule_on_action(
        self, body: types.JudgementInput, turn: str, *, ask: bool | None = None
    ) -> types.TurnSummary:
        """Answer a free-text action, with any rolls, edits and inventions: all of it, or none."""
        return cast(
            types.TurnSummary,
            self._scope.json("POST", f"turns/{turn}/rulings/", json=body, params=given(ask=ask)),
        )

    def change_rules(
        self, body: types.RuleChangeInput, turn: str, *, ask: bool | None = None
    ) -> types.TurnSummary:
        """Change the ruleset from this turn on."""
        return cast(
            types.TurnSummary,
            self._scope.json("POST", f"turns/{turn}/house-rules/", json=body, params=given(ask=ask)),
        )

    def preview_rules(self, body: types.HouseRulesInput, turn: str) -> types.RulesPreview:
        """Preview a change of rules: what would change, and what it would do to each faction."""
        return cast(
            types.RulesPreview, self._scope.json("POST", f"turns/{turn}/house-rules/preview/", json=body)
        )

    def get_world(self, turn: str = "current", *, at: str | None = None) -> types.World:
        """Get the whole world, secrets included, at the start of the turn or at its end."""
        return cast(types.World, self._scope.json("GET", f"turns/{turn}/world/", params=given(at=at)))

    def compare_factions(self, turn: str = "current") -> types.Comparison:
        """Get every faction's main figures and custom figures as the turn starts, with their trends."""
        return cast(types.Comparison, self._scope.json("GET", f"turns/{turn}/standings/"))

    def get_rolls(self, turn: str = "current") -> types.SecretLog:
        """Get every roll of the turn, its overrides and its secret events."""
        return cast(types.SecretLog, self._scope.json("GET", f"turns/{turn}/rolls/"))

    def roll_by_hand(self, body: types.RollByHandInput, turn: str) -> types.Thrown:
        """Roll any dice: in secret, whispered to one faction, or in public."""
        return cast(types.Thrown, self._scope.json("POST", f"turns/{turn}/rolls/", json=body))

    def get_ending(self) -> types.Ending:
        """Get the end of a finished game, with its secrets if it is unsealed. Any other game gives a 404."""
        return cast(types.Ending, self._scope.json("GET", "ending/"))

    def list_notices(self) -> Iterator[types.NoticeText]:
        """List your notices, newest first."""
        return self._scope.pages("notices/", "notices")

    def evaluate_metacap(self, body: types.MetaCapQueryInput) -> types.Evaluation:
        """Work out what a Meta-Cap would take to research, given a proven base and a full team."""
        return cast(types.Evaluation, self._scope.json("POST", "metacaps/evaluate/", json=body))

    def estimate_metacap(self, body: types.ResearchMetaCapInput) -> types.Estimate:
        """Work out what a `metacap` order would take and risk at each pace, from your own base as it
        stands."""
        return cast(types.Estimate, self._scope.json("POST", "metacaps/estimate/", json=body))

    def evaluate_design(self, body: types.DrawUpInput) -> types.DesignEstimate:
        """Work out what a `design` order would give, as far as you know. Its parts may be projects or
        drafts."""
        return cast(types.DesignEstimate, self._scope.json("POST", "designs/evaluate/", json=body))

    def evaluate_founding(self, body: types.FoundInput) -> types.Quote:
        """Work out what a `found` order would cost, and the points that it would leave."""
        return cast(types.Quote, self._scope.json("POST", "founding/evaluate/", json=body))

    def war_game(self, body: types.WarGameQueryInput) -> types.Odds:
        """Work out the odds of a battle between your designs, drafts or guesses, as far as you know them."""
        return cast(types.Odds, self._scope.json("POST", "wargame/", json=body))

    def list_kept_orders(self) -> types.KeptOrdersList:
        """List the orders that you had saved for later months before a rollback."""
        return cast(types.KeptOrdersList, self._scope.json("GET", "kept-orders/"))

    def list_drafts(self) -> types.Drafts:
        """List the seat's drafts of Meta-Caps and designs, as orders."""
        return cast(types.Drafts, self._scope.json("GET", "drafts/"))

    def save_draft(self, body: types.NewDraftInput) -> None:
        """Save a draft, in place of any of the same name. It need not be legal."""
        self._scope.send("POST", "drafts/", json=body)

    def discard_draft(self, *, name: str) -> None:
        """Delete a draft."""
        self._scope.send("DELETE", "drafts/", params=given(name=name))

    def list_conversations(self) -> Iterator[types.ConversationSummary]:
        """List the seat's conversations, the latest first, each with its count of unread messages."""
        return self._scope.pages("conversations/", "conversations")

    def send_message(self, body: types.OpeningInput) -> types.ConversationSummary:
        """Send a message to one or more factions, or to the GM. It arrives at once."""
        return cast(types.ConversationSummary, self._scope.json("POST", "conversations/", json=body))

    def list_messages(self, conversation: str) -> Iterator[types.Said]:
        """List a conversation's messages. Reading them does not mark them as read."""
        return self._scope.pages(f"conversations/{quote(conversation)}/", "messages")

    def reply(self, conversation: str, body: types.ReplyInput) -> types.ConversationSummary:
        """Add a message to the conversation."""
        return cast(
            types.ConversationSummary,
            self._scope.json("POST", f"conversations/{quote(conversation)}/", json=body),
        )

    def mark_read(self, conversation: str, body: types.ReadMarkInput) -> None:
        """Mark messages as read. For a GM in a player's seat it changes nothing."""
        self._scope.send("PUT", f"conversations/{quote(conversation)}/read/", json=body)

    def get_gazette(self) -> Iterator[types.Piece]:
        """List what factions have proclaimed and the GM has announced, newest first."""
        return self._scope.pages("gazette/", "pieces")

    def proclaim(self, body: types.ProclamationInput) -> None:
        """Print a proclamation in the gazette, under your faction's name."""
        self._scope.send("POST", "proclamations/", json=body)

    def list_nations(self) -> types.NationList:
        """List every nation, with its colour and flag."""
        return cast(types.NationList, self._scope.json("GET", "nations/"))

    def get_nation(self, nation: str) -> types.NationProfile:
        """Get one nation with its factbook, by its faction's id."""
        return cast(types.NationProfile, self._scope.json("GET", f"nations/{quote(nation)}/"))

    def set_colour(self, body: types.ColourChoiceInput) -> types.NationProfile:
        """Choose your nation's colour. One too like the sea or another's gets a 409 with a free one."""
        return cast(types.NationProfile, self._scope.json("PUT", "profile/colour/", json=body))

    def compose_flag(self, body: types.FlagChoiceInput) -> types.NationProfile:
        """Compose your nation's flag. It is shown unless the nation has a picture for a flag."""
        return cast(types.NationProfile, self._scope.json("PUT", "profile/flag/", json=body))

    def set_flag_picture(self, body: types.PictureChoiceInput) -> types.NationProfile:
        """Use a picture that you have uploaded as your nation's flag."""
        return cast(types.NationProfile, self._scope.json("PUT", "profile/flag/picture/", json=body))

    def remove_flag_picture(self) -> None:
        """Go back to the composed flag."""
        self._scope.send("DELETE", "profile/flag/picture/")

    def write_factbook(self, body: types.RewriteInput) -> types.NationProfile:
        """Replace your nation's factbook."""
        return cast(types.NationProfile, self._scope.json("PUT", "profile/factbook/", json=body))

    def list_portraits(self) -> types.Portraits:
        """List the portraits of your leaders and of your prisoners."""
        return cast(types.Portraits, self._scope.json("GET", "portraits/"))

    def set_portrait(self, leader: str, body: types.PictureChoiceInput) -> None:
        """Use a picture that you have uploaded as the portrait of a leader, whom you name by id."""
        self._scope.send("PUT", f"portraits/{quote(leader)}/", json=body)

    def remove_portrait(self, leader: str) -> None:
        """Remove a leader's portrait."""
        self._scope.send("DELETE", f"portraits/{quote(leader)}/")

    def get_gm_notes(self) -> types.Notes:
        """Get your private notes as a GM. No other GM can."""
        return cast(types.Notes, self._scope.json("GET", "notes/"))

    def write_gm_notes(self, body: types.RewriteInput) -> types.Notes:
        """Replace your private notes as a GM."""
        return cast(types.Notes, self._scope.json("PUT", "notes/", json=body))

    def get_proclamation(self, proclamation: str) -> types.Printed:
        """Get a proclamation with its answers. The gazette gives its key."""
        return cast(types.Printed, self._scope.json("GET", f"proclamations/{quote(proclamation)}/"))

    def edit_proclamation(self, proclamation: str, body: types.ProclamationInput) -> types.Printed:
        """Replace one of your own proclamations. It is marked as edited."""
        return cast(
            types.Printed, self._scope.json("PUT", f"proclamations/{quote(proclamation)}/", json=body)
        )

    def answer_proclamation(self, proclamation: str, body: types.ReplyInput) -> types.Printed:
        """Print an answer under a proclamation, in your faction's name."""
        return cast(
            types.Printed,
            self._scope.json("POST", f"proclamations/{quote(proclamation)}/answers/", json=body),
        )

    def list_actions(self) -> Iterator[types.TrackedAction]:
        """List the seat's actions, from those that are only saved to those that have their rulings."""
        return self._scope.pages("actions/", "actions")

    def discuss_action(self, action: str, body: types.ReplyInput) -> types.ConversationSummary:
        """Write to the GM about an action. The answer is its conversation, which is read like any other."""
        return cast(
            types.ConversationSummary,
            self._scope.json("POST", f"actions/{quote(action)}/messages/", json=body),
        )

    def list_pictures(self) -> Iterator[types.StoredPicture]:
        """List the pictures that you have uploaded, the latest first."""
        return self._scope.pages("pictures/", "pictures")

    def upload_picture(self, body: bytes) -> types.StoredPicture:
        """Upload a picture, as the whole body. Nobody else sees it until one of your posts shows it."""
        return cast(
            types.StoredPicture,
            self._scope.json(
                "POST", "pictures/", content=body, headers={"Content-Type": "application/octet-stream"}
            ),
        )

    def get_picture(self, picture: str) -> bytes:
        """Get a picture of your own, or one that is in a post that you may read."""
        return self._scope.send("GET", f"pictures/{quote(picture)}/", media_type="image/webp").content

    def delete_picture(self, picture: str) -> None:
        """Delete one of your own pictures. A GM takes a player's down instead."""
        self._scope.send("DELETE", f"pictures/{quote(picture)}/")

    def list_post_drafts(self) -> Iterator[types.KeptPost]:
        """List the posts that you have begun and not sent, the latest first. Nobody else can read them."""
        return self._scope.pages("post-drafts/", "drafts")

    def save_post_draft(self, body: types.DraftTextInput) -> None:
        """Save the draft of one place, or discard it."""
        self._scope.send("PUT", "post-drafts/", json=body)

    def render_markdown(self, body: types.ReplyInput) -> types.Rendered:
        """Draw Markdown as the site does, and as plain text."""
        return cast(types.Rendered, self._scope.json("POST", "markdown/", json=body))

    def list_editions(self) -> Iterator[types.BackNumber]:
        """List the gazette's editions, one for each published month, the latest first."""
        return self._scope.pages("editions/", "editions")

    def get_edition(self, month: int) -> types.Edition:
        """Read a published month's edition. It is the same for everyone."""
        return cast(types.Edition, self._scope.json("GET", f"editions/{month}/"))

    def get_lead_story(self, month: int) -> types.SavedStory:
        """For a GM: read a month's lead story, whether or not it is printed yet."""
        return cast(types.SavedStory, self._scope.json("GET", f"editions/{month}/lead-story/"))

    def write_lead_story(self, month: int, body: types.StoryInput) -> None:
        """For a GM: write the lead story of a published month, or of the one being played."""
        self._scope.send("PUT", f"editions/{month}/lead-story/", json=body)

    def remove_lead_story(self, month: int) -> None:
        """For a GM: remove a month's lead story."""
        self._scope.send("DELETE", f"editions/{month}/lead-story/")

    def get_public_page(self) -> types.PublicPageSettings:
        """Read whether the game has a public page, and what that shows."""
        return cast(types.PublicPageSettings, self._scope.json("GET", "public-page/"))

    def set_public_page(self, body: types.PublicPageSettingsInput) -> types.PublicPageSettings:
        """For a GM: replace the public page's settings. Every player is told."""
        return cast(types.PublicPageSettings, self._scope.json("PUT", "public-page/", json=body))

    def get_seat(self) -> types.SeatDetails:
        """Get your seat, even before the game starts."""
        return cast(types.SeatDetails, self._scope.json("GET", "seat/"))

    def get_absence(self) -> types.AwayDetails:
        """See whether your seat's holder is away, and who plays it."""
        return cast(types.AwayDetails, self._scope.json("GET", "seat/away/"))

    def go_away(self, body: types.AwayPlanInput) -> types.AwayDetails:
        """Hand your seat to the caretaker or to a friend until a date, or change that plan."""
        return cast(types.AwayDetails, self._scope.json("PUT", "seat/away/", json=body))

    def come_back(self) -> None:
        """Take your seat back early. If you are its deputy, hand it to the caretaker."""
        self._scope.send("DELETE", "seat/away/")

    def get_notes(self) -> types.Notes:
        """Get your private notes as a player. No GM and no co-player can."""
        return cast(types.Notes, self._scope.json("GET", "seat/notes/"))

    def write_notes(self, body: types.RewriteInput) -> types.Notes:
        """Replace your private notes as a player."""
        return cast(types.Notes, self._scope.json("PUT", "seat/notes/", json=body))

    def mark_bot(self, body: types.BotMarkInput) -> None:
        """Say whether a program plays your seat. Every player can see which."""
        self._scope.send("PUT", "seat/bot/", json=body)

    def found_faction(self, body: types.FactionChoiceInput) -> None:
        """Name your faction. You can change the name until the game starts."""
        self._scope.send("PUT", "seat/founding/", json=body)

    def invite_co_player(self) -> types.CoPlayerInvitation:
        """Make an invitation to share your seat, which one user can accept."""
        return cast(types.CoPlayerInvitation, self._scope.json("POST", "seat/invitations/"))

    def revoke_co_player_invitation(self, code: str) -> None:
        """Take back an invitation that you made."""
        self._scope.send("DELETE", f"seat/invitations/{quote(code)}/")

    def remove_co_player(self, username: str) -> None:
        """Stop sharing your seat with somebody."""
        self._scope.send("DELETE", f"seat/co-players/{quote(username)}/")

    def get_plot(self) -> types.Timeline:
        """List the plot's items, and what has come of each."""
        return cast(types.Timeline, self._scope.json("GET", "plot/"))

    def add_plot_item(self, body: types.ItemInput, *, ask: bool | None = None) -> types.PlotEntry:
        """Add an event, a dilemma or a secret objective. A result that is held is resolved again."""
        return cast(types.PlotEntry, self._scope.json("POST", "plot/", json=body, params=given(ask=ask)))

    def get_plot_item(self, item: str) -> types.PlotEntry:
        """Read one item, and what has come of it."""
        return cast(types.PlotEntry, self._scope.json("GET", f"plot/{quote(item)}/"))

    def change_plot_item(
        self, item: str, body: types.ItemInput, *, ask: bool | None = None
    ) -> types.PlotEntry:
        """Replace an item. It does not fire again for a faction that has had it."""
        return cast(
            types.PlotEntry, self._scope.json("PUT", f"plot/{quote(item)}/", json=body, params=given(ask=ask))
        )

    def remove_plot_item(self, item: str, *, ask: bool | None = None) -> None:
        """Remove an item. What it has done stays, and its dilemma or objective is withdrawn."""
        self._scope.send("DELETE", f"plot/{quote(item)}/", params=given(ask=ask))

    def try_plot_item(self, item: str, body: types.TryoutChoiceInput) -> types.Tryouts:
        """See what a faction would be told if the item fired now, and after each answer. Nothing is saved."""
        return cast(types.Tryouts, self._scope.json("POST", f"plot/{quote(item)}/try/", json=body))

    def list_inbox(self) -> Iterator[types.InboxItem]:
        """List actions, mail to the GM and the GM's powers, and disputes. What awaits you comes first."""
        return self._scope.pages("inbox/", "items")

    def send_as_gm(self, body: types.GmOpeningInput) -> types.ConversationSummary:
        """Write to factions as the GM, or as a faction that has no player."""
        return cast(types.ConversationSummary, self._scope.json("POST", "inbox/mail/", json=body))

    def read_inbox_mail(self, conversation: str) -> Iterator[types.Said]:
        """List the messages of a conversation in the inbox, or of an action's discussion."""
        return self._scope.pages(f"inbox/mail/{quote(conversation)}/", "messages")

    def reply_as_gm(self, conversation: str, body: types.GmReplyInput) -> types.ConversationSummary:
        """Answer as the GM, or as a faction in the conversation that has no player."""
        return cast(
            types.ConversationSummary,
            self._scope.json("POST", f"inbox/mail/{quote(conversation)}/", json=body),
        )

    def mark_done(self, conversation: str, body: types.ReadMarkInput) -> None:
        """Mark messages as needing no answer."""
        self._scope.send("PUT", f"inbox/mail/{quote(conversation)}/read/", json=body)

    def get_inbox_action(self, faction: str, action: str) -> types.TrackedAction:
        """Get an action in full, with the id of its discussion."""
        return cast(
            types.TrackedAction, self._scope.json("GET", f"inbox/actions/{quote(faction)}/{quote(action)}/")
        )

    def discuss_as_gm(self, faction: str, action: str, body: types.ReplyInput) -> types.ConversationSummary:
        """Write to a faction about its action, without ruling on it."""
        return cast(
            types.ConversationSummary,
            self._scope.json("POST", f"inbox/actions/{quote(faction)}/{quote(action)}/", json=body),
        )

    def choose_computer(self, faction: str, body: types.ComputerChoiceInput) -> types.ComputerChoice:
        """Choose the computer's strategy and level for a seat that has no player. Every player is told."""
        return cast(
            types.ComputerChoice, self._scope.json("PUT", f"seats/{quote(faction)}/computer/", json=body)
        )

    def get_discord_channel(self) -> types.ChannelState:
        """For a GM: read what the game posts to Discord. The webhook is never given back."""
        return cast(types.ChannelState, self._scope.json("GET", "discord/"))

    def set_discord_channel(self, body: types.ChannelSettingsInput) -> types.ChannelState:
        """For a GM: connect the game to a Discord channel, or change what is posted. Every player is told."""
        return cast(types.ChannelState, self._scope.json("PUT", "discord/", json=body))

    def remove_discord_channel(self) -> None:
        """For a GM: stop posting to Discord, and forget the webhook."""
        self._scope.send("DELETE", "discord/")

    def take_down(self, body: types.TakeDownInput) -> None:
        """Erase a post or a picture for good. It is logged, and its owner is told."""
        self._scope.send("POST", "take-downs/", json=body)

    def get_scenario(self) -> types.Scenario:
        """The game as a scenario's file. Once the game has started, that holds its secrets."""
        return cast(types.Scenario, self._scope.json("GET", "scenario/"))

    def put_scenario(self, body: Any) -> types.ScenarioTaken:
        """Have a game in the lobby start from the scenario whose file is the body."""
        return cast(types.ScenarioTaken, self._scope.json("PUT", "scenario/", json=body))

    def drop_scenario(self) -> None:
        """Have a game in the lobby go back to a generated map."""
        self._scope.send("DELETE", "scenario/")

    def choose_scenario(self, body: types.ScenarioChoiceInput) -> types.ScenarioTaken:
        """Have a game in the lobby start from a shipped scenario, or from one in your list."""
        return cast(types.ScenarioTaken, self._scope.json("POST", "scenario/choose/", json=body))

    def save_scenario(self, body: types.ScenarioTitleInput) -> types.OwnScenario:
        """Add the game as it stands to your own list of scenarios."""
        return cast(types.OwnScenario, self._scope.json("POST", "scenario/save/", json=body))
