"""Downloads that grow with the table, and so need room and a turn."""

from collections.abc import Callable

from linreg.limits import NoRoom, check_room
from pages.ui.server import job_queue
from pages.ui.widgets import controls, text

_BYTES_TO_WRITE_A_CELL = 130  # at the most, as measured


def of_table(label: str, file_name: str, build: Callable[[], bytes], cells: int) -> None:
    """A button, or in its place the reason why a file of so many cells cannot be built now."""

    def check() -> None:
        check_room(cells * _BYTES_TO_WRITE_A_CELL, f"the download '{label}'", "Use fewer rows or features")

    def build_in_turn() -> bytes:
        with job_queue.job():
            check()  # again, to wait for a turn, and because the room may have gone
            return build()

    try:
        check()
    except NoRoom as error:
        text.notice(str(error), "warning")
    else:
        controls.download(label, file_name, build_in_turn)
