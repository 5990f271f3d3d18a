from pages.ui.server.cache import Cache

__all__ = ["Cache"]  # TEMPORARY
