from django.contrib import admin

from newdawn.factions.admin import BY_FACTION, RecordAdmin
from newdawn.research.models import HiddenFlaw, MetaCap, TechLevel, TechRoll

admin.site.register(MetaCap, RecordAdmin, list_filter=[*BY_FACTION, "type", "researched"])
admin.site.register(
    HiddenFlaw,
    RecordAdmin,
    list_filter=[*BY_FACTION, "found", "flaw"],
    list_select_related=["faction", "metacap"],
)
admin.site.register(TechLevel, RecordAdmin, list_filter=[*BY_FACTION, "subcategory", "month"])
admin.site.register(TechRoll, RecordAdmin, list_filter=[*BY_FACTION, "result", "month"])
