"""After a change that is meant to alter play or learning, record it again:

build/starhop bench --signature --json | python3 -m json.tool > tests/data/signatures.json
"""

import json

import pytest
from conftest import ROOT, ask


@pytest.mark.parametrize("flags", [[], ["--no-avx512"]])
def test_play_and_learning_are_as_recorded(flags):
    assert ask("bench", "--signature", *flags) == json.loads((ROOT / "tests/data/signatures.json").read_text())
