"""The `linreg` command."""

import argparse
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="linreg",
        usage="linreg [FILE] [--host HOST] [--port PORT] [--headless]",
        description="See gradient descent work on your own data.",
    )
    parser.add_argument("file", nargs="?", type=Path, help="a table to open; whoever reaches the app can see it")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: this computer only)")
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    parser.add_argument("--headless", action="store_true", help="do not open a browser")
    arguments = parser.parse_args()

    package = Path(__file__).parent
    app = package / "_app" / "app.py" if (package / "_app").is_dir() else package.parent / "app.py"
    command = ["run", str(app), "--server.address", arguments.host, "--server.fileWatcherType", "none"]
    if arguments.port:
        command += ["--server.port", str(arguments.port)]
    if arguments.headless:
        command += ["--server.headless", "true"]
    if arguments.file:
        if not arguments.file.is_file():
            parser.error(f"there is no file called {arguments.file}")
        command += ["--", "--open", str(arguments.file.resolve())]

    from streamlit.web import cli  # here, so that --help is quick

    sys.argv = ["streamlit", *command]
    cli.main(prog_name="streamlit")
