from collections.abc import Iterable, Iterator

from newdawn.core.goods import FLOWS, Account
from newdawn.economy.models import Industry, Ledger, ResourceStock
from newdawn.economy.rules.works import Work


def books(accounts: Iterable[Account]) -> Iterator[ResourceStock | Ledger]:
    for account in accounts:
        if account.good not in FLOWS:
            yield ResourceStock(good=account.good, opening=account.opening, closing=account.closing)
        for line in account.lines:
            yield Ledger(good=account.good, cause=line.label, amount=line.amount)


def industries(works: Iterable[Work]) -> Iterator[Industry]:
    for work in works:
        yield Industry(
            name=work.name,
            sector=work.sector,
            capacity=work.capacity,
            planned=work.planned,
            staffed=work.staffed,
            made=work.made,
            short_of=", ".join(work.short_of),
        )
