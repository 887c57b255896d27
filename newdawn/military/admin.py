from django.contrib import admin

from newdawn.factions.admin import BY_FACTION, RecordAdmin
from newdawn.military.models import Batch

admin.site.register(Batch, RecordAdmin, list_filter=[*BY_FACTION, "design"])
