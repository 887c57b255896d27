"""How strong the army should be, and how strong it can afford to be."""

from newdawn.autoplay.war.assessment import War

# In percent: of a month's Industry, the most that it keeps under arms, in peace and at war.
_MOST_IN_PEACE, _MOST_AT_WAR = 750, 1000
# In percent of a rival's might: what deters it, and what beats it.
_DETERRENT, _SUPERIORITY = 80, 180
# The peacetime army grows to its full size over these months, so that the economy gets its start.
_MONTHS_TO_ARM = 10
# It keeps one more point of might for this much idle Wealth, which would otherwise only tempt others.
_WEALTH_GUARDED = 25
# The percent that it raises of the might for an attack, since the victim is building too.
_MARGIN = 110
# The danger that it reports while it prepares a war, so that it is ready before its victim is.
_PREPARING = 60


def most_might(war: War) -> int:
    now = war.now
    return (
        now.manned_industry * (_MOST_AT_WAR if war.foes else _MOST_IN_PEACE) * now.skill.readiness // 100**2
    )


def might_needed(war: War) -> int:
    """Returns the might that would make it safe from its enemies, and from its strongest neighbour."""
    now = war.now
    near = [key for key in war.foes if key in war.borders or key in war.intelligence.seen("ground")]
    neighbours = [key for key in war.borders if key not in now.enemies and key not in war.friends]
    bands = max((war.might(force) for force in war.enemy_troops.values()), default=0)
    enemies = max(bands, sum(map(war.might_of, near))) * _SUPERIORITY // 100
    return max(enemies, max(map(war.might_of, neighbours), default=0) * _DETERRENT // 100)


def might_wanted(war: War, for_conquest: int = 0) -> int:
    """Returns the might to raise: the most that its habits, its safety or its ambitions call for."""
    now = war.now
    usual = now.manned_industry * now.temperament.army * min(now.month, _MONTHS_TO_ARM)
    standing = usual // (100 * _MONTHS_TO_ARM) + max(0, now.spare_wealth) // _WEALTH_GUARDED
    wanted = max(standing, might_needed(war)) * now.skill.readiness // 100
    return min(most_might(war), max(wanted, for_conquest * _MARGIN // 100))


def danger(war: War) -> int:
    """Returns how badly it needs arms, from 0 to 100."""
    needed = might_needed(war)
    shortfall = 100 * max(0, needed - war.own_might) // max(1, needed)
    at_war = any(key in war.borders for key in war.foes)
    if at_war:
        return min(100, 50 + shortfall)
    return max(shortfall * 3 // 4 if war.borders else 0, _PREPARING if war.victim else 0)
