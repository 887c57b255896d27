from django.contrib import admin

from newdawn.economy.models import Industry, Ledger, ResourceStock
from newdawn.factions.admin import BY_FACTION, RecordAdmin

admin.site.register([ResourceStock, Ledger], RecordAdmin, list_filter=[*BY_FACTION, "good", "month"])
admin.site.register(Industry, RecordAdmin, list_filter=[*BY_FACTION, "sector", "name", "month"])
