"""The item page: showing an item, previewing a decision, storing it and moving on."""

import time
from collections.abc import Iterator, Sequence

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from werkzeug.wrappers import Response as BaseResponse

from drillbook.common.errors import InputError
from drillbook.review.actions import check_version, get_marker, store_once
from drillbook.review.items import ItemForm, QueueProvider, ReviewQueue
from drillbook.review.session import ConflictError, Proposal, ReviewSession

LEASE_SECONDS = 300

# A queue's id and an item's key.
type ItemAddress = tuple[str, str]


class LeaseTable:
    """The item that each marker has open, so that the others are given different ones."""

    def __init__(self) -> None:
        self._leases: dict[str, tuple[ItemAddress, float]] = {}

    def set_lease(self, marker_id: str, address: ItemAddress) -> None:
        self._leases[marker_id] = address, time.monotonic() + LEASE_SECONDS

    def list_foreign_leases(self, marker_id: str) -> set[ItemAddress]:
        """Return the items that markers other than `marker_id` have open."""
        return {
            address
            for holder_id, (address, expiry) in self._leases.items()
            if holder_id != marker_id and expiry > time.monotonic()
        }


def create_queue_blueprint(session: ReviewSession, list_queues: QueueProvider) -> Blueprint:
    """Return the routes for the queues that `list_queues` gives for `session`."""
    blueprint, leases = Blueprint("queue", __name__), LeaseTable()

    def find_queue(queue_id: str, key: str) -> ReviewQueue | None:
        queues = (queue for queue in list_queues(session) if queue.id == queue_id)
        return next((queue for queue in queues if key in queue.keys), None)

    def redirect_to_next(queue_id: str = "", key: str = "") -> BaseResponse:
        """Go to the first pending item after `key`, preferring one that nobody else has open."""
        leased, fallback = leases.list_foreign_leases(get_marker().id), None
        for address in _iter_pending(list(list_queues(session)), queue_id, key):
            if address not in leased:
                return redirect(_format_item_url(*address), 303)
            fallback = fallback or address
        return redirect(_format_item_url(*fallback) if fallback else "/", 303)

    @blueprint.get("/next")
    def start_reviewing() -> BaseResponse:
        return redirect_to_next()

    @blueprint.get("/queue/<queue_id>")
    def open_queue(queue_id: str) -> BaseResponse:
        queue = next((queue for queue in list_queues(session) if queue.id == queue_id), None)
        if queue and not queue.pending_keys:
            return redirect(_format_item_url(queue_id, queue.keys[0]), 303)
        return redirect_to_next(queue_id)

    @blueprint.get("/queue/<queue_id>/<key>")
    def show_item(queue_id: str, key: str) -> str | BaseResponse:
        if not (queue := find_queue(queue_id, key)):
            return redirect_to_next(queue_id)
        marker_id, keys = get_marker().id, queue.keys
        leases.set_lease(marker_id, (queue_id, key))
        item, index = queue.build_item(key), keys.index(key)
        return render_template(
            item.template,
            item=item,
            queue=queue,
            key=key,
            version=queue.compute_version(key),
            item_number=index + 1,
            item_count=len(keys),
            previous_url=_format_item_url(queue_id, keys[index - 1]),
            next_url=_format_item_url(queue_id, keys[(index + 1) % len(keys)]),
            is_open_elsewhere=(queue_id, key) in leases.list_foreign_leases(marker_id),
            **item.details,
        )

    @blueprint.get("/queue/<queue_id>/<key>/image")
    def send_image(queue_id: str, key: str) -> Response:
        image = (find_queue(queue_id, key) or abort(404)).build_item(key).image or abort(404)
        return Response(image.read(), mimetype=image.media_type)

    @blueprint.post("/queue/<queue_id>/<key>/preview")
    def show_preview(queue_id: str, key: str) -> dict[str, object]:
        queue = find_queue(queue_id, key) or abort(404)
        try:
            return {"text": queue.build_proposal(key, _read_form()).summary, "valid": True}
        except (InputError, ConflictError) as error:
            return {"text": str(error), "valid": False}

    @blueprint.post("/queue/<queue_id>/<key>")
    def decide_item(queue_id: str, key: str) -> BaseResponse:
        def build_proposal() -> Proposal:
            if not (queue := find_queue(queue_id, key)):
                raise ConflictError("This item is no longer in the queue.")
            check_version(queue.compute_version(key))
            return queue.build_proposal(key, _read_form())

        store_once(session, _format_item_url(queue_id, key), build_proposal)
        return redirect_to_next(queue_id, key)

    return blueprint


def _format_item_url(queue_id: str, key: str) -> str:
    return url_for("queue.show_item", queue_id=queue_id, key=key)


def _read_form() -> ItemForm:
    form = request.form
    texts = (form.get(name, "") for name in ("choice", "text", "mark", "comment"))
    choice, text, mark, comment = texts
    return ItemForm(choice, text, mark, comment, tuple(form.getlist("rubric")), "group" in form)


def _iter_pending(queues: Sequence[ReviewQueue], queue_id: str, key: str) -> Iterator[ItemAddress]:
    """Yield the pending items of `queue_id`, cyclically from after `key`, then all others."""
    start = next((index for index, queue in enumerate(queues) if queue.id == queue_id), 0)
    for queue in (*queues[start:], *queues[:start]):
        if pending_keys := queue.pending_keys:
            keys = queue.keys
            offset = keys.index(key) + 1 if queue.id == queue_id and key in keys else 0
            for candidate in (*keys[offset:], *keys[:offset]):
                if candidate in pending_keys:
                    yield queue.id, candidate
