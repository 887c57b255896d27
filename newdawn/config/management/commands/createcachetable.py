from typing import Any

from django.core.management.commands import createcachetable


class Command(createcachetable.Command):
    """A migration makes the table. Django would say so on standard output, and spoil `bench --json`."""

    def handle(self, *tables: Any, **options: Any) -> None:
        super().handle(*tables, **options | {"verbosity": 0})
