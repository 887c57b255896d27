"""Players who flood a game with orders, and remember every answer."""

import random
from collections import defaultdict
from contextlib import suppress
from itertools import count
from threading import Thread

import requests

from tests.config.processes import PATIENCE

ACCEPTED, REFUSED, UNKNOWN = "accepted", "refused", "unknown"


class Player(Thread):
    def __init__(self, url, demo, login, seed, calm):
        super().__init__(daemon=True)
        self.root, self.game, self.faction = (
            f"{url}/api/v1/games/{demo['game']}/",
            demo["game"],
            login["faction"],
        )
        self.token, self.gm_token = login["token"], demo["gm"]["token"]
        self.chance, self.calm = random.Random(f"{seed}/{self.faction}"), calm
        # For each turn's id, the text of each order that was sent to it, and what came of it.
        self.sent = defaultdict(list)
        self.accepted = 0

    def run(self):
        turn = None
        for number in count(1):
            if self.calm.wait(self.chance.uniform(0, 0.2)):
                return
            # Always to the turn that was seen last, so that some orders cross each deadline.
            if turn:
                self._act(turn, f"Order {number}.")
            answer = self._call("GET", "", self.token)
            turn = answer.json()["turn"] if answer else turn

    def _act(self, turn, text):
        route = f"turns/{turn['id']}/"
        try:
            status = self._send("PUT", route + "orders/", self.token, data=f'action "{text}"').status_code
        except requests.RequestException as error:
            if "Connection refused" in str(error):
                return
            status = 500
        # With no answer, or the server's own failure, it may or may not have been saved.
        outcome = ACCEPTED if status == 200 else REFUSED if status < 500 else UNKNOWN
        self.sent[turn["id"]].append((text, outcome))
        self.accepted += outcome == ACCEPTED
        whim = self.chance.random()
        if turn["state"] == "failed" or whim < 0.03:
            self._call("POST", route + "resolve/", self.gm_token)
        elif whim < 0.15:
            self._call("PUT", route + "ready/", self.token, json={"ready": True})

    def _send(self, method, route, token, **body):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "text/plain"}
        return requests.request(method, self.root + route, headers=headers, timeout=PATIENCE, **body)

    def _call(self, method, route, token, **body):
        with suppress(requests.RequestException):
            return self._send(method, route, token, **body)

    def possible_orders(self, turn_id):
        """The last that was accepted, or any after it that got no answer. None stands for no order."""
        possible = {None}
        for text, outcome in self.sent[turn_id]:
            if outcome == ACCEPTED:
                possible = {text}
            elif outcome == UNKNOWN:
                possible.add(text)
        return possible
