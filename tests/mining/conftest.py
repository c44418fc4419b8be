import itertools
from pathlib import Path

import pytest

import paranorm
from paranorm.store.database import reading


class Corpus:
    """A database of its own, filled from (sentence, translation) rows."""

    _numbers = itertools.count()

    def __init__(self, rows=(), langs="en,fr", **options):
        self.db = Path(f"corpus{next(self._numbers)}.duckdb")
        if rows:
            self.load(rows, langs, **options)

    @classmethod
    def of_groups(cls, groups, langs="en,fr"):
        return cls([(sentence, f"sens {number}") for number, group in enumerate(groups) for sentence in group], langs)

    def load(self, rows, langs, **options):
        path = Path(f"rows{next(self._numbers)}.tsv")
        path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
        paranorm.load(path, langs=langs, db=self.db, check=False, **options)

    def mine(self, lang="en", method="paper", tag=False, **settings):
        limits = {name: settings.pop(name) for name in list(settings) if hasattr(paranorm.Thresholds, name)}
        thresholds = paranorm.Thresholds(**limits)
        return paranorm.mine(lang, db=self.db, method=method, tag=tag, thresholds=thresholds, **settings)

    def query(self, sql):
        with reading(self.db) as connection:
            return connection.execute(sql).fetchall()

    def rules(self):
        return set(self.query("SELECT left_context, minor, major, right_context FROM rules"))

    def normalize(self, text, lang="en"):
        return paranorm.Normalizer(paranorm.read_rules(self.db, lang))(text)


@pytest.fixture
def corpus():
    return Corpus


@pytest.fixture(scope="session")
def sample_rows(root):
    return [line.split("\t") for line in (root / "db/sample.en-ja.tsv").read_text(encoding="utf-8").splitlines()]


class MadeUp:
    """Rows for a corpus whose pivot translates word for word."""

    VERBS = ("found", "lost", "wanted", "painted", "sold", "needed")
    TAILS = ("today", "again", "downtown", "yesterday", "anyway")

    def rows(self, word, meaning, subjects=("Ann", "Bob"), article="the", tails=TAILS):
        return [
            (f"{subject} {verb} {article} {word} {tail}.", f"x{subject} x{verb} {meaning} x{tail}")
            for subject, verb, tail in itertools.product(subjects, self.VERBS, tails)
        ]

    def synonyms(self, minor, major):
        return self.rows(minor, major[::-1]) + self.rows(major, major[::-1], ("Ann", "Bob", "Cyd"))

    def alike(self, *frames, verbs=VERBS, tails=TAILS):
        """The frames have one translation, whatever verb and tail fill them."""
        meaning = "".join(filter(str.isalpha, frames[0]))[::-1]
        return [
            (frame.format(verb, tail), f"{meaning} x{verb} x{tail}")
            for frame, verb, tail in itertools.product(frames, verbs, tails)
        ]

    @property
    def background(self):
        """Other sentences, against which a translation can stand out."""
        return [row for noun in ("desk", "horse", "piano", "ticket", "window") for row in self.rows(noun, noun[::-1])]

    @property
    def plenty_of_text(self):
        """Monolingual rows: enough of them that a rule may leave a side open."""
        tunes = itertools.product(["ut", "re", "mi", "fa", "sol", "la", "ti"], repeat=6)
        return [(" ".join(notes),) for notes in itertools.islice(tunes, 50_000)]


@pytest.fixture(scope="session")
def made_up():
    return MadeUp()
