"""A message as a person would read it in Discord."""

import re

MARKED_UP = "@everyone <@1> **b** [a](https://x.example) `c` ||s||"
# What Discord would act on, once every escaped character is taken out.
_ACTIVE = re.compile(r"@everyone|<@|\*\*b|\]\(|`|\|\||://")


def source(message):
    [embed] = message["embeds"]
    return f"{embed['title']}\n{embed.get('description', '')}"


def words(message):
    return re.sub(r"\\(.)", r"\1", source(message)).replace("\N{ZERO WIDTH SPACE}", "")


def assert_inert(message):
    assert MARKED_UP in words(message)
    assert not _ACTIVE.search(re.sub(r"\\.", " ", source(message)))
    assert message["allowed_mentions"] == {"parse": []}
