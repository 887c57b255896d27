from newdawn.hosting.models.briefing import StoredBriefing
from newdawn.hosting.models.calendar import CalendarEvent
from newdawn.hosting.models.discord import GameChannel, WebhookPost
from newdawn.hosting.models.gazette import LeadStory, PublicPage
from newdawn.hosting.models.nation import Notebook, Portrait, Profile
from newdawn.hosting.models.notice import Notice
from newdawn.hosting.models.orders import EarlierOrders, OrderSheet, SavedDraft, UnsentText
from newdawn.hosting.models.outbox import Letter, Subscription, Topic, new_calendar_key
from newdawn.hosting.models.progress import Heartbeat, IndexMark
from newdawn.hosting.models.receipt import Receipt

__all__ = [
    "CalendarEvent",
    "EarlierOrders",
    "GameChannel",
    "Heartbeat",
    "IndexMark",
    "LeadStory",
    "Letter",
    "Notebook",
    "Notice",
    "OrderSheet",
    "Portrait",
    "Profile",
    "PublicPage",
    "Receipt",
    "SavedDraft",
    "StoredBriefing",
    "Subscription",
    "Topic",
    "UnsentText",
    "WebhookPost",
    "new_calendar_key",
]
