from django.contrib import admin

from newdawn.factions.admin import BY_FACTION, RecordAdmin
from newdawn.leaders.models import Leader, Mission

admin.site.register(Leader, RecordAdmin, list_filter=[*BY_FACTION, "hired", "post", "condition"])
admin.site.register(Mission, RecordAdmin, list_filter=[*BY_FACTION, "month", "kind", "sent"])
