"""Start with: streamlit run app.py"""

from pages import main

main()
