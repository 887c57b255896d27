"""The `newdawn-bot` command."""

import argparse
import logging
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import cast

from newdawn_client.client import Client
from newdawn_client.connection import logger
from newdawn_client.errors import NewDawnError
from newdawn_client.runner import Play, run


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    logging.basicConfig(format="%(message)s")
    logger.setLevel(logging.INFO)
    try:
        play = _load(options.bot)
        with Client(options.url) as client:
            if options.practice:
                game = client.practice(bot=True)
            elif options.invitation:
                game = client.accept(options.invitation)
            else:
                game = client.game(options.game, faction=options.faction)
            logger.info("Playing %s/games/%s/", client.url, game.id)
            last = run(play, game, months=options.months)
    except NewDawnError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    logger.info("Stopped in %s with a score of %d.", last["date"], last["outlook"]["score"]["value"])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "newdawn-bot", description="Plays a seat with your function, using the token in NEWDAWN_TOKEN."
    )
    parser.add_argument("bot", help="module:function, such as mybot:play for the file mybot.py")
    parser.add_argument("--url", help="the server (default: NEWDAWN_URL, or http://127.0.0.1:8000)")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--game", help="its id (default: the game that the token is for)")
    which.add_argument("--practice", action="store_true", help="start a private game against the computer")
    which.add_argument("--invitation", metavar="LINK", help="accept this invitation, and play that game")
    parser.add_argument("--faction", help="for a GM: the faction to play")
    parser.add_argument("--months", type=int, help="stop after this many (default: when the game ends)")
    return parser


def _load(name: str) -> Play:
    module, _, function = name.partition(":")
    if not module or not function or module.startswith(".") or module.endswith(".py"):
        raise NewDawnError("Name the bot as module:function, such as mybot:play for the file mybot.py.")
    # The current folder, as `python -m` would.
    sys.path.insert(0, "")
    try:
        return cast(Play, getattr(import_module(module), function))
    except (ImportError, AttributeError) as error:
        raise NewDawnError(f"The bot {name} could not be loaded: {error}.") from error
