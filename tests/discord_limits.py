"""What Discord's documentation allows in a message, a modal and a list of commands.

Each function returns the rules that are broken, so that a refusal says why.
"""

import re
from io import BytesIO

from PIL import Image

MAX_FILE = 10 * 2**20


def size(text):
    return len(text.encode("utf-16-le")) // 2


def _broken(**rules):
    return [name for name, holds in rules.items() if not holds]


def message_faults(message, files):
    embeds, content = message.get("embeds", []), message.get("content", "")
    titles, texts = ([size(each.get(part, "")) for each in embeds] for part in ("title", "description"))
    pictures = [each["image"]["url"].removeprefix("attachment://") for each in embeds if "image" in each]
    return _broken(
        not_empty=content or embeds or files,
        content=size(content) <= 2000,
        embeds=len(embeds) <= 10,
        title=all(each <= 256 for each in titles),
        description=all(each <= 4096 for each in texts),
        in_all=sum(titles) + sum(texts) <= 6000,
        link=all(each.get("url", "http://").startswith(("http://", "https://")) for each in embeds),
        file_size=all(len(each) <= MAX_FILE for each in files.values()),
        attachments=[each["filename"] for each in message.get("attachments", [])] == list(files),
        picture=all(
            name in files and Image.open(BytesIO(files[name])).format in ("PNG", "JPEG", "WEBP", "GIF")
            for name in pictures
        ),
    )


def modal_faults(modal):
    labels = modal["components"]
    inputs = [each["component"] for each in labels]
    return _broken(
        title=0 < size(modal["title"]) <= 45,
        custom_id=0 < size(modal["custom_id"]) <= 100,
        components=1 <= len(labels) <= 5,
        label=all(each["type"] == 18 and size(each["label"]) <= 45 for each in labels),
        description=all(size(each.get("description", "")) <= 100 for each in labels),
        input=all(each["type"] == 4 and each["style"] in (1, 2) for each in inputs),
        value=all(size(each.get("value", "")) <= each.get("max_length", 4000) <= 4000 for each in inputs),
        placeholder=all(size(each.get("placeholder", "")) <= 100 for each in inputs),
    )


def choice_faults(choices):
    return _broken(count=len(choices) <= 25, name=all(0 < size(each["name"]) <= 100 for each in choices))


def command_faults(commands):
    lists = [each.get("options", []) for each in commands]
    named = [*commands, *(option for options in lists for option in options)]
    needed = [[option.get("required", False) for option in options] for options in lists]
    return _broken(
        count=len(commands) <= 100,
        name=all(re.fullmatch(r"[a-z0-9_-]{1,32}", each["name"]) for each in named),
        description=all(0 < size(each["description"]) <= 100 for each in named),
        options=all(len(options) <= 25 for options in lists),
        required_first=all(each == sorted(each, reverse=True) for each in needed),
        choices=not any(choice_faults(each.get("choices", [])) for each in named),
    )
