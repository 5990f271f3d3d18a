"""The `linreg` command. A flag wins over the environment, then the working folder, the home folder and our defaults."""

import argparse
import os
import re
import runpy
import sys
import tomllib
from pathlib import Path
from typing import Any

from linreg.errors import InputError
from linreg.reading import read_table
from linreg.words import listed

_PACKAGE = Path(__file__).resolve().parent
_APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
_DEFAULTS = {"server.address": "127.0.0.1", "server.fileWatcherType": "none"}
_STREAMLIT_FLAG = re.compile(r"--\w+\.[\w.]+")


def main() -> None:
    parser = _parser(sys.argv[1:])
    flags = vars(parser.parse_args())
    try:
        table = _table_to_open(flags.pop("file"), flags.pop("title"), flags.pop("target"))
    except InputError as error:
        parser.error(str(error))

    import streamlit as st  # here, so that --help is quick

    for option, value in _options_to_restate().items():
        as_in_toml = str(value).lower() if isinstance(value, bool) else str(value)  # some options refuse "False"
        os.environ.setdefault(_variable(option), as_in_toml)
    for option, values in flags.items():
        if values:
            os.environ[_variable(option)] = " ".join(map(str, values))
    for option in flags:
        try:
            st.get_option(option)
        except RuntimeError:
            parser.error(f"Streamlit has no option called --{option}")

    web_server = runpy.run_path(str(_APP_FOLDER / "pages" / "ui" / "server" / "web_server.py"))
    web_server["serve"](str(_APP_FOLDER / "app.py"), table)


def _table_to_open(file: Path | None, title: str | None, target: str | None) -> list[str]:
    """The app's own arguments: the file's path, its title, and the position of its target if that was given."""
    if file is None:
        if title or target:
            raise InputError("--title and --target describe a table, so give its file too")
        return []
    if not file.is_file():
        raise InputError(f"there is no file called {file}")
    arguments = ["--open", str(file.resolve()), title or file.name]
    if target is None:
        return arguments
    columns = list(read_table(file).frame)
    if target not in columns:
        raise InputError(f"{file} has no column called '{target}'. Its columns are {listed(columns, 20)}.")
    return [*arguments, str(columns.index(target) + 1)]


def _parser(words: list[str]) -> argparse.ArgumentParser:
    """A flag that sets an option of Streamlit's is stored under that option's name."""
    parser = argparse.ArgumentParser(
        prog="linreg",
        usage="linreg [FILE [--target COLUMN] [--title TITLE]] [--host HOST] [--port PORT] [--headless]",
        description="See gradient descent work on your own data.",
        epilog="Any option of Streamlit's works too, such as --server.maxUploadSize 20.",
    )
    add = parser.add_argument
    add("file", nargs="?", type=Path, help="a table to open; whoever reaches the app can see it")
    add("--target", metavar="COLUMN", help="the column to predict; default: a guess")
    add("--title", help="what the pages call the table; default: the name of its file")
    add("--host", dest="server.address", action="append", metavar="HOST", help="default: this computer only")
    add("--port", dest="server.port", action="append", type=int, metavar="PORT", help="default: from 8501, if free")
    add("--headless", dest="server.headless", action="append_const", const="true", help="do not open a browser")
    for flag in {found[0] for word in words if (found := _STREAMLIT_FLAG.match(word))}:
        add(flag, action="append", help=argparse.SUPPRESS)
    return parser


def _options_to_restate() -> dict[str, Any]:
    """Our defaults where the host is silent, and its choices where Streamlit would let the app's config beat them."""
    hosts = _config_in(Path.home()) | _config_in(Path.cwd())
    options = {option: value for option, value in _DEFAULTS.items() if option not in hosts}
    for option in _config_in(_APP_FOLDER):
        for_both_themes = re.sub(r"^theme\.(light|dark)\.", "theme.", option)
        if option in hosts:
            options[option] = hosts[option]
        elif for_both_themes in hosts:
            options[option] = hosts[for_both_themes]
    return options


def _config_in(folder: Path) -> dict[str, Any]:
    path = folder / ".streamlit" / "config.toml"
    try:
        return _flattened(tomllib.loads(path.read_text(encoding="utf-8"))) if path.is_file() else {}
    except (OSError, ValueError) as error:
        sys.exit(f"linreg: cannot read {path} ({error}). Mend it, or move it away.")


def _flattened(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    options: dict[str, Any] = {}
    for name, value in table.items():
        options |= _flattened(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return options


def _variable(option: str) -> str:
    """STREAMLIT_SERVER_MAX_UPLOAD_SIZE for server.maxUploadSize."""
    return "STREAMLIT_" + re.sub(r"\.|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", option).upper()


if __name__ == "__main__":
    main()
