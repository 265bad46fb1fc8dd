"""The path that every change takes from a form to the journal."""

from collections.abc import Callable

from flask import request

from drillbook.grader.results.gradebook.journal import JournalEntry
from drillbook.review.items import hash_values
from drillbook.review.session import ConflictError, Marker, Proposal, ReviewSession

MARKER_ID_COOKIE = "drillbook-marker"
MARKER_NAME_COOKIE = "drillbook-marker-name"
HIDE_NAMES_COOKIE = "drillbook-hide-names"


def get_marker() -> Marker:
    """Return the marker who sent the current request."""
    cookies = request.cookies
    return Marker(cookies.get(MARKER_ID_COOKIE, ""), cookies.get(MARKER_NAME_COOKIE, ""))


def store_once(
    session: ReviewSession,
    page: str,
    build_proposal: Callable[[], Proposal],
    undoes: int = 0,
) -> JournalEntry:
    """Store what `build_proposal` returns, unless the current request is a repeat.

    `build_proposal` runs under the journal's lock, so its checks see the latest state.
    Each rendered form has a new `nonce` field. `page` is where undoing the action leads.
    """
    action_id = hash_values(request.path, get_marker().id, request.form.to_dict(flat=False))
    with session.journal.lock():
        session.refresh()
        stored = session.entries_by_action.get(action_id)
        if stored and stored.number not in session.undone_numbers:
            return stored
        return session.store_action(action_id, get_marker(), page, build_proposal(), undoes)


def check_version(current_version: str) -> None:
    """Raise ConflictError unless the posted form was rendered for `current_version`."""
    if request.form.get("version") != current_version:
        raise ConflictError(
            "This has changed since the page showed it, perhaps by another marker.",
            remedy="Look at it as it is now, and decide again.",
        )
