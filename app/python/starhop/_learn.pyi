from collections.abc import Callable, Sequence

models: object

def run_command(arguments: Sequence[str], /) -> int: ...
def set_shipped_networks(folder: str, /) -> None: ...
def train(yaml_file: str, settings: Sequence[str], run: str, on_metric: Callable[[str], object], /) -> str: ...
def sweep(
    yaml_file: str,
    common: Sequence[str],
    variants: Sequence[str],
    settings: Sequence[str],
    out: str,
    on_metric: Callable[[str], object],
    /,
) -> str: ...
