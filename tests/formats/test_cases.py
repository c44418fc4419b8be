import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

CASES = list(map(json.loads, Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_whole_files(run, case):
    if case["lang"] == "ja":
        pytest.importorskip("fugashi")
    Path("rules.txt").write_text(case["rules"], encoding="utf-8")
    Path(case["name"]).write_bytes(case["input"].encode())
    done = run("paranorm-filter", "--rules", "rules.txt", "--lang", case["lang"], case["name"])
    assert done.stdout.decode() == case["expected"]
