"""Other accounts on the machine can neither use `serve` nor read the practice history."""

import os
import stat
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from queue import Queue
from urllib.parse import urlsplit

import pytest
from flask import Flask
from support.practice import CONFUSION_MATRIX, get_token_query, start_server

from drillbook.practice.history import History
from drillbook.web_guard import install_guard, launch_browser, load_token

posix_only = pytest.mark.skipif(os.name != "posix", reason="POSIX file modes")


def get_mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def send_request(url, path, **headers):
    with closing(HTTPConnection(urlsplit(url).netloc)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.getheader("Set-Cookie"), response.read().decode()


@pytest.mark.parametrize("query", ["", "?token=", "?token=secre", "?token=secrets", "?token=é"])
def test_a_request_without_the_token_is_refused(query):
    app = Flask(__name__)
    app.add_url_rule("/", "home", lambda: "private", methods=["GET", "POST"])
    install_guard(app, "secret")
    client = app.test_client()
    for response in (client.get(f"/{query}"), client.post(f"/{query}"), client.get("/missing")):
        assert response.status_code == 403 and "Set-Cookie" not in response.headers
    assert client.get("/?token=secret", headers={"Host": "other.example"}).status_code == 403
    assert client.get("/?token=secret").text == client.post("/").text == "private"


def test_the_cookie_survives_a_restart_and_no_page_contains_the_token(tmp_path):
    history_path = tmp_path / "history.sqlite3"
    with start_server(history_path, CONFUSION_MATRIX) as (_, url):
        assert send_request(url, "/progress")[0] == 403
        query = get_token_query(history_path)
        status, cookie, page = send_request(url, f"/problem/{CONFUSION_MATRIX}@a{query}")
        assert status == 200 and "HttpOnly" in cookie
        assert query.removeprefix("?token=") not in page
    with start_server(history_path, CONFUSION_MATRIX) as (_, url):
        assert send_request(url, "/progress", Cookie=cookie.partition(";")[0])[0] == 200


@posix_only
def test_a_token_that_others_could_read_is_replaced(tmp_path):
    path = tmp_path / "token"
    token = load_token(path)
    assert (get_mode(path), load_token(path)) == (0o600, token)
    path.chmod(0o644)
    assert load_token(path) != token and get_mode(path) == 0o600


@posix_only
def test_the_browser_command_line_has_no_token(monkeypatch):
    arguments = Queue()
    monkeypatch.setattr("webbrowser.open", arguments.put)
    with launch_browser("http://127.0.0.1:1/?token=secret"):
        argument = arguments.get(timeout=20)
        path = Path.from_uri(argument)
        assert "secret" not in argument and "?token=secret" in path.read_text()
        assert get_mode(path.parent) == 0o700
    assert not path.exists()


@posix_only
def test_the_history_its_journal_and_its_copies_are_owner_only(tmp_path):
    history_path = tmp_path / "data" / "history.sqlite3"
    History(history_path).close()
    assert (get_mode(history_path.parent), get_mode(history_path)) == (0o700, 0o600)
    history_path.chmod(0o644)
    with closing(History(history_path)) as history:
        history.reset()
        assert [get_mode(path) for path in history_path.parent.iterdir()] == [0o600] * 4
