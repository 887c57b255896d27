import pytest
from django.forms import model_to_dict

from newdawn.games.models import Token
from newdawn.games.prepared import Prepared
from tests.hosted import gm, make_game, seat

pytestmark = pytest.mark.django_db


def tokens(name, read_only):
    whole = Token.objects.select_related("user", "game", "seat")
    return whole.filter(user__is_active=True, read_only=read_only, name=name)


def test_it_gives_what_the_orm_gives_in_one_query(django_assert_num_queries):
    game, prepared = make_game(), Prepared(tokens)
    Token.objects.issue(seat(game).user, name="100% 'mine'", seat=seat(game))
    Token.objects.issue(gm(game), name="wide", read_only=True)
    for asked in (("100% 'mine'", False), ("wide", True)):
        with django_assert_num_queries(1):
            ours = prepared(*asked)
            related = [ours.user, ours.game, ours.seat]
        theirs = tokens(*asked).get()
        assert (ours.pk, ours.created, ours.read_only) == (theirs.pk, theirs.created, theirs.read_only)
        assert [each and model_to_dict(each) for each in related] == [
            each and model_to_dict(each) for each in (theirs.user, theirs.game, theirs.seat)
        ]
    assert prepared("wide", False) is None
