from pathlib import Path

import pytest

import paranorm

PAIRS = {
    "editor.en-de.tsv": [
        ("Cannot open the file", "Datei kann nicht geöffnet werden"),
        ("Delete the folder", "Ordner löschen"),
        ("_Save", "_Speichern"),
        ("Copy %s to %s", "Nach %2$s: %1$s kopieren"),
        ("%d file", "%d Datei"),
        ("%d files", "%d Dateien"),
        ("Press {1}here{2} & wait", "{1}Hier{2} drücken & warten"),
        ("...", "…"),
    ],
    "viewer.en-de.tsv": [("Can't open the file.", "Öffnen unmöglich."), ("Remove the folder", "Ordner entfernen")],
    "viewer.en-fr.tsv": [("Delete the folder", "Supprimer le dossier")],
}


@pytest.fixture
def memory():
    """A database of a few messages, and the phrase list rules.txt."""
    for name, pairs in PAIRS.items():
        Path(name).write_text("".join(f"{source}\t{target}\n" for source, target in pairs), encoding="utf-8")
        paranorm.load(name)
    Path("rules.txt").write_text("remove, erase => delete\n")
