"""Files that are easily misread, and the rows that they must give."""

import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["about"] for case in CASES])
def test_case(loaded, case):
    assert loaded(case["name"], case["input"], langs=case.get("langs")) == case["rows"]
