"""Controls that follow the hand. They run in the browser, and only draw what Python has worked out."""

from pages.ui.widgets.motion.controls import handles, player, slider

__all__ = ["handles", "player", "slider"]
