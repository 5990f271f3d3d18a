from pages.ui.server.cache import Cache


def spinning(doing, cached: Cache, function, *arguments):  # type: ignore[no-untyped-def]  # TEMPORARY
    return cached.with_spinner(doing, function, *arguments)
