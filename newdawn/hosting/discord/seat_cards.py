"""What one seat's players are told in Discord. Each card is private, and is made from the seat's briefing."""

from newdawn.core.goods import WEALTH
from newdawn.core.wording import counted
from newdawn.engine.debrief.debrief import debrief
from newdawn.engine.forecast.warnings import look_ahead
from newdawn.games.models import Seat, Turn
from newdawn.hosting.discord.cards import Card, Paragraph, bullets
from newdawn.hosting.discord.public_cards import deadline_of
from newdawn.hosting.player.advice import needs
from newdawn.hosting.player.gazette import narratives
from newdawn.hosting.player.messages import unread_count
from newdawn.hosting.player.orders import saved_orders
from newdawn.hosting.store.briefings import briefing_for, rules_for
from newdawn.writing.markdown import to_plain


def seat_page(seat: Seat, page: str = "") -> str:
    return f"/games/{seat.game_id}/play/{seat.faction}/{page}"


def status_card(turn: Turn, seat: Seat, *, reads_messages: bool) -> Card:
    briefing, saved = briefing_for(turn, seat), saved_orders(turn, seat)
    nation, is_ready = briefing.nation, turn.sheets.filter(seat=seat, ready=True).exists()
    paragraphs = [
        Paragraph(
            f"Citizens {nation.citizens:,} · Domestic Support {nation.support} · "
            f"Wealth {nation.economy.stocks.get(WEALTH, 0):,}"
        ),
        Paragraph(
            f"You have saved {counted(len(saved), 'order')}, and are {'' if is_ready else 'not '}ready."
        ),
    ]
    if turn.state == Turn.State.OPEN:
        rules, unread = rules_for(turn, seat), unread_count(seat) if reads_messages else 0
        if concerns := needs(briefing, saved, look_ahead(briefing, saved, rules), unread, rules):
            paragraphs.append(bullets([each.text for each in concerns], "Needs your attention"))
    return Card(f"{seat.name}, {turn.date}", tuple(paragraphs), deadline_of(turn), seat_page(seat))


def report_card(turn: Turn, seat: Seat) -> Card:
    """Make the card of the month before this turn."""
    briefing, closing = briefing_for(turn, seat), deadline_of(turn.game.current_turn())
    if briefing.report is None:
        return Card(seat.name, (Paragraph("There is no report until a month has been played."),), closing)
    month, told = briefing.report.month, debrief(briefing, rules_for(turn, seat))
    paragraphs = (
        *(Paragraph(each.text, each.title) for each in told.highlights),
        *(
            Paragraph(to_plain(each.text) if each.markdown else each.text, "From the GM")
            for each in narratives(seat, month)
        ),
        *(bullets([line.text for line in each.lines], each.title) for each in told.sections),
    )
    title = f"{seat.name}: the report of {briefing.calendar.date_name(month)}"
    return Card(title, paragraphs or (Paragraph("It was a quiet month."),), closing, seat_page(seat))
