"""Temporary alias."""

from pages.ui.widgets.reading import upload_form as show

__all__ = ["show"]
