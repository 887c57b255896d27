from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("newdawn.web.urls")),
    path("accounts/", include("allauth.account.urls")),
    # The admin's own form has no limit on attempts, so staff sign in where everyone does.
    path("admin/login/", secure_admin_login(admin.site.login)),
    path("admin/", admin.site.urls),
]

handler400 = "newdawn.web.api.errors.bad_request"
handler500 = "newdawn.web.api.errors.server_error"
