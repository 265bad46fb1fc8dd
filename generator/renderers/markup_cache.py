"""A cache of rendered markup whose memory is bounded even if the markup embeds pictures."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any

MAX_CACHED_LENGTH = 4000
CACHE_SIZE = 4096


class _LongMarkupError(Exception):
    """Carries a result past `lru_cache`, which stores nothing for a call that raises."""


def cache_short_markup[**Parameters, Result: str](
    render: Callable[Parameters, Result],
) -> Callable[Parameters, Result]:
    """Return `render`, caching its latest results of at most MAX_CACHED_LENGTH characters."""

    @lru_cache(maxsize=CACHE_SIZE)
    def render_short(*args: Any, **kwargs: Any) -> Result:
        markup = render(*args, **kwargs)
        if len(markup) > MAX_CACHED_LENGTH:
            raise _LongMarkupError(markup)
        return markup

    @wraps(render)
    def render_cached(*args: Any, **kwargs: Any) -> Result:
        try:
            return render_short(*args, **kwargs)
        except _LongMarkupError as error:
            markup: Result = error.args[0]
            return markup

    return render_cached
