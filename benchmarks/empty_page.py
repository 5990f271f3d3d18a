"""The floor for any control: a Streamlit page with one box and one Plotly chart."""

import plotly.graph_objects as go
import streamlit as st

height = float(st.text_input("Height", "0.987"))
st.plotly_chart(go.Figure(go.Scatter(x=[0, 1, 2], y=[0, height, 1])))
