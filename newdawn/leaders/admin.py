from django.contrib import admin

from newdawn.factions.admin import BY_FACTION, RecordAdmin
from newdawn.leaders.models import Leader

admin.site.register(Leader, RecordAdmin, list_filter=[*BY_FACTION, "hired", "post", "condition"])
