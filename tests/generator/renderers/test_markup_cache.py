"""The markup cache keeps short results only."""

from drillbook.generator.renderers.markup_cache import MAX_CACHED_LENGTH, cache_short_markup


def test_long_markup_is_returned_but_not_kept():
    calls = []
    render = cache_short_markup(lambda length: calls.append(length) or "x" * length)
    lengths = [3, MAX_CACHED_LENGTH + 1] * 2
    assert [len(render(length)) for length in lengths] == lengths
    assert calls == [3, MAX_CACHED_LENGTH + 1, MAX_CACHED_LENGTH + 1]
