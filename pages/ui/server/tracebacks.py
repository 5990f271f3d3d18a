"""Keeping tracebacks from visitors on a host that overrides our config."""

import streamlit as st


def hide() -> None:
    """Community Cloud forces `false`, the old name for "stacktrace". A host who asks for "full" still gets it."""
    if str(st.get_option("client.showErrorDetails")).lower() in ("false", "stacktrace"):
        st.set_option("client.showErrorDetails", "none")
