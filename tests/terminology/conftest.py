import json
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def sample_project(root):
    shutil.copytree(root / "db/sample-project", ".", dirs_exist_ok=True)


@pytest.fixture
def add_messages(sample_project):
    """add_messages(en="Open", de="Öffnen") adds one message to the sample project, and returns its key."""

    def add(**texts):
        for lang, text in texts.items():
            path = Path(f"locales/{lang}.json")
            messages = json.loads(path.read_text())
            key = f"added {texts['en']}".replace(" ", "_")
            while key in messages:
                key += "_"
            path.write_text(json.dumps(messages | {key: text}, ensure_ascii=False, indent=2))
        return key

    return add
