from django.urls import path

from newdawn.web.bots import views

app_name = "bots"

urlpatterns = [
    path("", views.home, name="home"),
    path("tokens/", views.make, name="tokens"),
    path("tokens/<slug:token>/revoke/", views.revoke, name="revoke"),
    path("practice/", views.practice, name="practice"),
    path("practice/<slug:game>/back/", views.back, name="back"),
    path("practice/<slug:game>/delete/", views.discard, name="discard"),
]
