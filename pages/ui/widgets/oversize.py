"""Our words for a paste or a file that is too large to send, which only the browser ever sees."""

import json
from pathlib import Path

import streamlit as st

CELLS_BOX = "pasted-cells"  # the key of the container that holds it
# Every box's text travels in one message, so they share Streamlit's limit.
_SHARE_OF_CELLS, _SHARE_OF_ANOTHER_BOX = 0.8, 0.08


def style(largest_file: int) -> str:
    """The browser turns a larger file down by itself, with a red mark and no way out."""
    words = (
        f"This server takes files of up to {largest_file} MB. "
        "Keep fewer rows or columns, or run linreg on your own computer."
    )
    return f'.stFileUploader:has([role="alert"])::after {{ content: "{words}"; display: block; font-size: 0.88rem; }}'


def script() -> str:
    megabytes = st.get_option("server.maxWidgetStateSize")
    limits = [
        _limit(f".st-key-{CELLS_BOX}", megabytes * _SHARE_OF_CELLS, "Save the table as a file, and upload that."),
        _limit("body", megabytes * _SHARE_OF_ANOTHER_BOX, "Paste only the first lines."),
    ]
    function = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return f"({function})({json.dumps(limits)});"


def _limit(within: str, megabytes: float, way_out: str) -> dict[str, object]:
    refusal = f"Nothing was pasted: this box takes up to {megabytes:g} MB. {way_out}"
    return {"within": within, "bytes": megabytes * 10**6, "refusal": refusal}
