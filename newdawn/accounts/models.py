from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """A person or a bot. What one may do in a game comes from the game, never from staff rights."""
