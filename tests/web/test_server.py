import http.client
import json
from pathlib import Path
from urllib.parse import urlparse

import pytest
from conftest import refusal
from serving import serving

GAME = {"game": "chinese-checkers", "rules": "standard", "seats": 2, "moves": []}


@pytest.fixture(scope="module")
def address():
    with serving() as found:
        yield urlparse(found)


def send(address, path, body=None, **headers):
    connection = http.client.HTTPConnection(address.hostname, address.port, timeout=60)
    text = body if isinstance(body, str | None) else json.dumps(body)
    connection.request("GET" if body is None else "POST", path, text, headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_it_listens_on_loopback_and_does_not_share_a_port(address):
    assert address.hostname == "127.0.0.1"
    assert "cannot listen" in refusal("play", "--port", address.port)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "127.0.0.1.example.com"},
        {"Origin": "http://example.com"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
)
def test_other_sites_are_refused(address, headers):
    assert send(address, "/", **headers)[0] == send(address, "/api/view", GAME, **headers)[0] == 403


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/../CMakeLists.txt", None, 404, "no such page"),
        ("/api/view", "{", 400, "not as expected"),
        ("/api/view", "[" * 5000, 400, "nested"),
        ("/api/view", " " * (2**20 + 1), 413, "1 MiB"),
        ("/api/view", {**GAME, "moves": ["0-120"]}, 400, "not a legal move"),
        ("/api/view", {**GAME, "seats": 1e99}, 400, "seats"),
        ("/api/view", {**GAME, "game": "go"}, 400, "xiangqi"),
        ("/api/move", {**GAME, "player": "best", "movetime": 1e6}, 400, "5000"),
        ("/api/move", {**GAME, "player": "engine:touch made", "movetime": 1}, 400, "no player"),
        ("/api/move", {**GAME, "player": "models", "movetime": 1}, 400, "no player"),
        ("/api/game", {"number": 0}, 400, "no dataset"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_explained_and_the_server_carries_on(address, path, body, status, cause):
    answer = send(address, path, body)
    assert answer[0] == status and cause in json.loads(answer[1])["error"]
    assert len(json.loads(send(address, "/api/view", GAME)[1])["legal"]) == 14
    assert not Path("made").exists()


def test_idle_connections_keep_no_request_waiting(address):
    # If a request had to wait for an idle connection to time out, that one would be closed by the second round.
    connections = [http.client.HTTPConnection(address.hostname, address.port, timeout=60) for _ in range(100)]
    for _ in range(2):
        for connection in connections:
            connection.request("GET", "/api.js")
            assert connection.getresponse().read()
    for connection in connections:
        connection.close()


@pytest.mark.parametrize("seats", [2, 6])
def test_best_finishes_its_games_against_itself(address, seats):
    for _ in range(8 // seats):
        game = {**GAME, "seats": seats, "moves": []}
        while (view := json.loads(send(address, "/api/view", game)[1]))["ending"] == "ongoing":
            move = json.loads(send(address, "/api/move", {**game, "player": "best", "movetime": 1})[1])
            game["moves"].append(move["texts"][0])
        assert view["ending"] == "win"
