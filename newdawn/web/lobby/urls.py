from django.urls import path

from newdawn.web.lobby import away, deletion, games, invitations, settings, solo

urlpatterns = [
    path("solo/", solo.solo, name="solo"),
    path("", games.lobby, name="games"),
    path("games/<slug:game>/", games.enter, name="game"),
    path("games/<slug:game>/table/", games.table, name="table"),
    path("games/<slug:game>/join/", games.join, name="join"),
    path("games/<slug:game>/withdraw/", games.withdraw, name="withdraw"),
    path("games/<slug:game>/leave/", games.leave, name="leave"),
    path("games/<slug:game>/share/", invitations.share, name="share"),
    path("games/<slug:game>/away/", away.absence, name="away"),
    path("games/<slug:game>/deputy/", away.deputy, name="deputy"),
    path("invitations/<slug:code>/", invitations.invitation, name="invitation"),
    path("settings/", settings.preferences, name="settings"),
    path("settings/calendar/", settings.renew_calendar, name="renew_calendar"),
    path("settings/delete/", deletion.delete_account, name="delete_account"),
    path("calendar/<slug:key>.ics", settings.calendar, name="calendar"),
]
