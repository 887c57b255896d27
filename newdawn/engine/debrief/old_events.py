"""Keys for the events that were stored before they had a hex and batches."""

import re

from msgspec.structs import replace

from newdawn.core.events import Event

# Those reports will never be reworded, so their sentences can be relied on.
_BATCH = r"(?P<batch>B\d+)"
_HEX = r"(?:[^(),]+ \()?(?P<hex>[A-Z]+\d+)\b"
_SENTENCES = {
    key: re.compile(pattern)
    for keys, pattern in {
        "arrived": rf"{_BATCH} reached {_HEX}",
        "route_blocked": rf"{_BATCH} (?:found|knows no way to) {_HEX}",
        "retreated sent_home fled": rf"{_BATCH} .*?\bto {_HEX}",
        "marching batch_lost stranded out_of_fuel overrun unsupplied cut_off contaminated": (
            rf"{_BATCH} (?:.*? )?at {_HEX}"
        ),
        "route rallied rally_failed broken refused refitted repaired training_done training_missed "
        "experience duty_ended defected no_runway casualties bombardment "
        "bombardment_missed": rf"{_BATCH} ",
        "split cargo_lost unloaded": rf"{_BATCH} .*\b(?:from|aboard|for) (?P<other>B\d+)",
        "battle": rf"The battle of {_HEX}",
        "captured claimed hex_lost struck": _HEX,
        "built job_begun accident demolished structure_lost structure_damaged salvaged systems_recovered "
        "overran job_waiting scavengers_gathered": rf".* at {_HEX}",
        "reserve_found survey_empty search_empty relic_found": rf"The \w+ of {_HEX}",
        "defectors": rf".* at {_HEX}.* as {_BATCH}\.$",
        "raided plundered": rf".* plunder\w+ {_HEX}",
        "bombarded": rf".* bombarded {_HEX}",
        "capital_moved": rf"The government has moved to {_HEX}",
    }.items()
    for key in keys.split()
}
_JOB = re.compile(r", as job J\d+|, job J\d+,|^J\d+: ")
_DEAL = re.compile(r"^(T\d+) with (.+?) is (?=off|fulfilled)")


def with_keys(event: Event) -> Event:
    """Returns an event with the keys that its sentence shows. One that has keys is left alone."""
    if event.kind in ("job_begun", "job_waiting"):
        event = replace(event, text=_JOB.sub("", event.text))
    elif event.kind in ("deal_off", "deal_fulfilled"):
        event = replace(event, text=_DEAL.sub(r"The deal with \2 (\1) is ", event.text))
    sentence = _SENTENCES.get(event.kind)
    if event.hex or event.batches or not (found := sentence and sentence.match(event.text)):
        return event
    keys = found.groupdict()
    return replace(
        event, hex=keys.get("hex"), batches=tuple(keys[each] for each in ("batch", "other") if each in keys)
    )
