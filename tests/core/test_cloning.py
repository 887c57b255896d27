from msgspec import Struct

from newdawn.core.cloning import clone


class Seal(Struct, frozen=True):
    mark: str


class Crate(Struct):
    contents: dict[str, int]


class Depot(Struct):
    seal: Seal
    crates: dict[str, Crate]
    spare: Crate | None
    rows: tuple[list[Crate], ...]


def depot():
    return Depot(Seal("x"), {"b": Crate({"z": 1, "y": 2}), "a": Crate({})}, Crate({}), ([Crate({})],))


def test_changing_a_clone_leaves_the_original():
    original = depot()
    copy = clone(original)
    assert copy == original
    for crate in (*copy.crates.values(), copy.spare, *copy.rows[0]):
        crate.contents["new"] = 1
    copy.rows[0].clear()
    del copy.crates["a"]
    assert original == depot()


def test_a_clone_has_its_keys_in_order():
    copy = clone(depot())
    assert (list(copy.crates), list(copy.crates["b"].contents)) == (["a", "b"], ["y", "z"])
