from django.utils.crypto import get_random_string

ID_LENGTH = 12


def new_id() -> str:
    """Opaque, since a counter would tell one game's players about another's. No vowels, so no words."""
    return get_random_string(ID_LENGTH, "bcdfghjkmnpqrstvwxz23456789")
