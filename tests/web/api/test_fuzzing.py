"""Schemathesis, against a real server: no 500, and no answer off the schema."""

import os
from collections import defaultdict

import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from newdawn_client import Client
from tests.web.bots.signing_in import token_from_the_page

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
EXAMPLES = int(os.environ.get("TEST_FUZZ_EXAMPLES", 5))


def fuzz(operation, mode, token, path):
    """Made-up ids would all be 404, so real ones take their place. It returns the statuses that it saw."""
    statuses = set()

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy(generation_mode=mode))
    def attempt(case):
        case.path_parameters |= {name: value for name, value in path.items() if name in case.path_parameters}
        if "faction" in case.query:
            case.query["faction"] = "f1"
        if isinstance(case.body, dict):
            # The server would write to it.
            case.body.pop("webhook", None)
        response = case.call_and_validate(headers={"Authorization": f"Bearer {token}"}, checks=CHECKS)
        statuses.add(response.status_code)

    attempt()
    return statuses


def test_no_request_gets_a_500_or_an_answer_off_the_schema(production_site):
    """On PostgreSQL, which refuses much that SQLite stores."""
    site = production_site
    site.serve()
    site.start("worker")
    demo = site.json("demo", "--factions", "2", "--seed", "1")
    player, keeper = token_from_the_page(site.url, demo["factions"][0]), demo["gm"]["token"]
    game = Client(site.url, keeper).game(faction="f1")
    conversation = game.write("f2", "Hello")["id"]
    schema = schemathesis.openapi.from_url(f"{site.url}/api/v1/schema/")
    operations = [each.ok() for each in schema.get_all_operations()]

    def is_gms(operation):
        return "gm" in operation.tags

    statuses = defaultdict(set)
    # Leaving, and what a GM does, would take the seat or the open turn away from the rest.
    for operation in sorted(operations, key=lambda each: (is_gms(each), each.path.endswith("leave/"))):
        takes_input = operation.body or any(each.name != "faction" for each in operation.query)
        for mode in GenerationMode if takes_input else [GenerationMode.POSITIVE]:
            path = {"game": game.id, "turn": game.turn()["id"], "conversation": conversation}
            statuses[operation.label] |= fuzz(operation, mode, keeper if is_gms(operation) else player, path)

    answered = [label for label, seen in statuses.items() if min(seen) < 300]
    assert len(answered) > len(statuses) / 2, statuses
    assert "Traceback" not in site.logs()
