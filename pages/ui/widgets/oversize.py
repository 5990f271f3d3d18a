"""Our words for a paste or a file that never reaches the server, which only the browser sees."""

import json
from pathlib import Path

import streamlit as st

CELLS_BOX = "pasted-cells"  # the key of the container that holds it
# Every box's text travels in one message, so they share Streamlit's limit.
_SHARE_OF_CELLS, _SHARE_OF_ANOTHER_BOX = 0.8, 0.08


def style(largest_file: int) -> str:
    """Streamlit shows a failed upload as a red mark with no way out. The script names the cause, and this words it."""
    causes = {
        "size": f"This server takes files of up to {largest_file} MB. "
        "Keep fewer rows or columns, or run linreg on your own computer.",
        "frame": "This page is inside another site, where the browser blocks uploads. "
        "Open it in its own tab, or paste the cells instead.",
        "network": "The file did not reach the server. Try again, or paste the cells instead.",
    }
    return "".join(
        f'[data-upload-fault="{cause}"] .stFileUploader:has([role="alert"])::after '
        f'{{ content: "{words}"; display: block; font-size: 0.88rem; }}'
        for cause, words in causes.items()
    )


def script() -> str:
    megabytes = st.get_option("server.maxWidgetStateSize")
    limits = [
        _limit(f".st-key-{CELLS_BOX}", megabytes * _SHARE_OF_CELLS, "Save the table as a file, and upload that."),
        _limit("body", megabytes * _SHARE_OF_ANOTHER_BOX, "Paste only the first lines."),
    ]
    largest_file = st.get_option("server.maxUploadSize") * 10**6
    function = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return f"({function})({json.dumps(limits)}, {largest_file});"


def _limit(within: str, megabytes: float, way_out: str) -> dict[str, object]:
    refusal = f"Nothing was pasted: this box takes up to {megabytes:g} MB. {way_out}"
    return {"within": within, "bytes": megabytes * 10**6, "refusal": refusal}
