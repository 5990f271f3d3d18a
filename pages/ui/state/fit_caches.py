from pages.ui.server.cache import Cache, results_cache

HEAVY_CELLS = 2_000_000  # TEMPORARY


def cache_for(rows: int, features: int, is_sample: bool, size: int = 0) -> Cache:
    return results_cache(rows, features)
