"""The stand-in's other half: Discord as it calls the endpoint for people who give slash commands."""

import json
from datetime import timedelta
from itertools import count

from allauth.socialaccount.models import SocialAccount
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.test import Client
from django.utils import timezone

from tests.discord_limits import choice_faults, message_faults, modal_faults, size
from tests.discord_server import Reply

KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
PATIENCE = timedelta(seconds=3)
PRIVATE = 64

_TYPES = {3: str, 4: int, 5: bool}
_ids = count(1)


def signed(body, *, key=KEY, age=0):
    stamp = str(int(timezone.now().timestamp()) - age)
    return {"X-Signature-Timestamp": stamp, "X-Signature-Ed25519": key.sign(stamp.encode() + body).hex()}


def call(body, headers):
    client = Client(enforce_csrf_checks=True)
    return client.post("/discord/interactions/", body, "application/json", headers=headers)


class Chat:
    """One person in one channel. `deferred` has the work that the server has put off, for `wait` to do."""

    def __init__(self, discord, deferred, user=None, channel="1"):
        self.discord, self.deferred, self.channel, self.id = discord, deferred, channel, str(next(_ids))
        if user:
            link = {"user": user, "provider": "discord", "defaults": {"uid": self.id}}
            self.id = SocialAccount.objects.get_or_create(**link)[0].uid

    def command(self, name, kind=2, **options):
        """Returns an interaction. Discord lets a person give only what has been registered."""
        [registered] = [each for each in self.discord.commands if each["name"] == name]
        known = {each["name"]: each for each in registered["options"]}
        assert all(key in options for key, each in known.items() if each.get("required"))
        for key, value in options.items():
            assert type(value) is _TYPES[known[key]["type"]]
            assert value in [each["value"] for each in known[key].get("choices", [{"value": value}])]
        given = [{"name": key, "type": known[key]["type"], "value": value} for key, value in options.items()]
        return self._interaction(kind, {"name": name, "type": 1} | ({"options": given} if given else {}))

    def submission(self, modal, text):
        """Like the real box, it silently cuts a text that is too long."""
        [label] = modal["components"]
        text = text[: label["component"]["max_length"]].strip()
        assert size(text) <= 4000
        field = {"type": 4, "custom_id": label["component"]["custom_id"], "value": text}
        data = {"custom_id": modal["custom_id"], "components": [{"type": 18, "component": field}]}
        return self._interaction(5, data)

    def deliver(self, interaction):
        """Returns the first answer, which must be in time and within the limits."""
        body, began = json.dumps(interaction).encode(), timezone.now()
        response = call(body, signed(body))
        assert timezone.now() - began <= PATIENCE, "The application did not respond."
        assert response.status_code == 200
        answer = response.json()
        data = answer["data"]
        assert answer["type"] in {2: (4, 5, 9), 4: (8,), 5: (4, 5)}[interaction["type"]]
        faults = {
            4: lambda: message_faults(data, {}),
            5: list,
            8: lambda: choice_faults(data["choices"]),
            9: lambda: modal_faults(data),
        }
        assert faults[answer["type"]]() == []
        if answer["type"] in (4, 5):
            reply = Reply(data.get("flags") == PRIVATE, began, data if answer["type"] == 4 else None)
            self.discord.replies.setdefault(interaction["token"], reply)
        return data

    def wait(self, interaction):
        """Returns the reply, which nobody else may see."""
        while self.deferred:
            self.deferred.pop(0)()
        reply = self.discord.replies[interaction["token"]]
        assert reply.is_private
        return reply.message

    def say(self, name, **options):
        self.deliver(interaction := self.command(name, **options))
        return self.wait(interaction)

    def open_orders(self, **options):
        return self.deliver(self.command("orders", **options))

    def submit(self, modal, text):
        self.deliver(interaction := self.submission(modal, text))
        return self.wait(interaction)

    def _interaction(self, kind, data):
        """With no channel, it comes from a direct message."""
        number, person = str(next(_ids)), {"id": self.id, "username": "someone"}
        caller = (
            {"member": {"user": person}, "channel_id": self.channel} if self.channel else {"user": person}
        )
        return {"id": number, "type": kind, "token": f"token-{number}", "data": data, "version": 1, **caller}


def text_in(modal):
    return modal["components"][0]["component"].get("value", "")
