from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """A person or a bot. What one may do in a game comes from the game, never from staff rights."""

    zone = models.CharField("time zone", max_length=64, blank=True, help_text="With none, the browser's own.")
