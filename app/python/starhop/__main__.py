"""`python -m starhop COMMAND`: the command line, where `--model FILE.py:CLASS` can name a torch.nn.Module."""

import argparse
import pkgutil
import signal
import sys
from pathlib import Path
from typing import Any

from ._jobs import learn_module, using_models


def _model_named(text: str) -> Any:
    source, _, name = text.rpartition(":")
    if source.endswith(".py"):
        sys.path.insert(0, str(Path(source).parent))
        source = Path(source).stem
    try:
        return pkgutil.resolve_name(f"{source}:{name}")
    except (ImportError, AttributeError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"{text!r} is not a FILE.py:CLASS or MODULE:CLASS: {error}") from error


def main() -> int:
    parser = argparse.ArgumentParser("python -m starhop", add_help=False, allow_abbrev=False)
    parser.add_argument("--model", action="append", type=_model_named, default=[])
    flags, arguments = parser.parse_known_args()
    if flags.model and arguments[:1] in (["train"], ["sweep"]):
        arguments += ["--set", "network.kind=python"]

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the commands see to it themselves
    with using_models(flags.model):
        status: int = learn_module().run_command(["starhop", *arguments])
    return status


if __name__ == "__main__":
    sys.exit(main())
