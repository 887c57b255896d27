"""The parts of a map that come in hundreds. A template's loop over them would take most of a page's time."""

from html import escape

from django import template
from django.utils.safestring import SafeString

from newdawn.web.ui.flags import Flags
from newdawn.web.ui.maps.chart import Chart, Counter

register = template.Library()


@register.simple_tag
def tiles(chart: Chart, link: str = "") -> SafeString:
    """Render a chart's hexes. With a link, each leads to it plus its label."""
    drawn, address = [], escape(link or "")
    for label, at, ground, title in chart.tiles:
        start, end = (f'a href="{address}{label}" tabindex="-1"', "a") if link else ("g", "g")
        drawn.append(
            f'<{start} data-hex="{label}" transform="translate({at})"><title>{label}: {escape(title)}</title>'
            f'<use href="#hex" class="ground {escape(ground)}"/>'
            f'<text class="label" y="-28">{label}</text></{end}>'
        )
    return SafeString("\n".join(drawn))


@register.simple_tag
def ages(chart: Chart) -> SafeString:
    marks = (
        f'<text class="age" transform="translate({at})">{escape(text)}</text>' for at, text in chart.ages
    )
    return SafeString("".join(marks))


@register.simple_tag
def buildings(chart: Chart, flags: Flags) -> SafeString:
    drawn = (
        f'<use href="#{machine.id}" x="-26" y="-17" width="52" height="31" '
        f'color="{flags.of(faction).colour}" transform="{transform}"/>'
        for transform, faction, machine in chart.buildings
    )
    return SafeString(f'<g class="buildings">{"".join(drawn)}</g>')


@register.simple_tag
def counters(chart: Chart, flags: Flags) -> SafeString:
    return SafeString(f'<g class="counters">{"".join(_counter(each, flags) for each in chart.counters)}</g>')


def _counter(counter: Counter, flags: Flags) -> str:
    force, emblem = counter.force, flags.of(counter.force.faction)
    plate, width = f'href="#counter-{force.side}"', 7 + 7 * len(str(force.units))
    beneath = f'<use {plate} class="counter" x="3" y="-3"/>' * force.stacked
    ribbon = (
        '<rect class="ribbon" x="-25" y="-24" width="50" height="11" rx="2"/>'
        f'<text class="army" y="-15.5">{escape(force.ribbon)}</text>'
    )
    idle = '<circle class="idle" cx="-22" cy="13" r="4.5"/>'
    return (
        f'<g data-counter="{counter.hex}" data-batches="{" ".join(force.batches)}" color="{emblem.colour}" '
        f'transform="{counter.transform}"><title>{escape(force.title)}</title><g class="chit {force.side}">'
        f'{beneath}<use {plate} class="rim"/><use {plate} class="counter"/>'
        f'<use href="#{force.machine.id}" x="-23" y="-15" width="43" height="26"/>'
        f'<rect class="badge" x="{27 - width}" y="5" width="{width}" height="14" rx="3"/>'
        f'<text class="on-counter" x="{27 - width / 2:g}" y="16.5" color="{emblem.ink}">{force.units}</text>'
        f"{ribbon * bool(force.army)}{idle * force.idle}</g></g>"
    )


@register.simple_tag
def names(chart: Chart, flags: Flags) -> SafeString:
    """Render the names of nations, places and regions, at the size for the view that the page opens on."""
    texts = []
    for name in chart.names:
        marks = f'class="{name.style}{" crowded" * (name.upto < chart.scale)}" data-upto="{name.upto:.2f}"'
        rest = f'x="{name.x}" y="{name.y}">{escape(name.text)}</text>'
        if name.faction:
            edge = f'<text class="edge" stroke="{flags.of(name.faction).colour}" {rest}'
            texts.append(f"<g {marks}>{edge}<text {rest}</g>")
        else:
            texts.append(f"<text {marks} {rest}")
    return SafeString(f'<g class="names" font-size="{12 * chart.scale:.1f}">{"".join(texts)}</g>')
