"""What all visitors share: the memory budget, the job queue, and every use of Streamlit that is not public."""
