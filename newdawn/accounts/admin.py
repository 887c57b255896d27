from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from newdawn.accounts.models import User

admin.site.register(User, UserAdmin)
