"""The sizes past which input is refused."""

MAX_FILE_BYTES = 200 * 1024**2
MAX_CELLS = 50_000_000  # before and after encoding
MAX_FEATURES = 500  # after encoding
MAX_RATES = 20
MAX_ITERATIONS = 10**12
MAX_DEGREE = 20
