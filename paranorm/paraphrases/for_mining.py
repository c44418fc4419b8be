"""Bring the alignments, phrase tables and paraphrases that mining reads up to date."""

from collections.abc import Sequence

from paranorm.paraphrases.alignment import align
from paranorm.paraphrases.collections import Thresholds, build_paraphrases
from paranorm.paraphrases.language_pairs import LanguagePair
from paranorm.paraphrases.phrase_table import build_phrase_tables
from paranorm.progress import Progress
from paranorm.store.database import Connection
from paranorm.store.definitions import folder_fingerprint
from paranorm.store.lifecycle import build_key, find_build, is_current
from paranorm.store.stages import PARAPHRASES, PHRASES
from paranorm.text.languages import covers

# Mining sums over many sentences, which evens out a noisier alignment, and a sentence costs the square of its length.
_SAMPLERS = 1
_MAX_WORDS = 100


def update_paraphrases(connection: Connection, lang: str, pivots: Sequence[str], progress: Progress) -> list[str]:
    """Run the stages that are missing or out of date, each with its last settings. Returns their commands' names."""
    pivots = [pivot for pivot in pivots if sum(covers(other, pivot) for other in pivots) == 1]
    pairs = [LanguagePair(lang, pivot).stored for pivot in pivots]
    ran = [name for pair in pairs for name in _update_table(connection, pair, progress)]
    earlier = find_build(connection, PARAPHRASES, [lang])
    has_all_tables = earlier and {build_key(PHRASES, pair) for pair in pairs} <= set(earlier.inputs)
    if not (has_all_tables and is_current(connection, PARAPHRASES, [lang], folder_fingerprint("paraphrases"))):
        # Mining reads no harvested pairs.
        thresholds = Thresholds(**earlier.settings) if earlier else Thresholds(harvest=False)
        build_paraphrases(connection, lang, pivots, thresholds, progress)
        ran.append("paraphrases")
    return [name for name in ("align", "phrases", "paraphrases") if name in ran]


def _update_table(connection: Connection, pair: LanguagePair, progress: Progress) -> list[str]:
    earlier = find_build(connection, PHRASES, pair)
    if earlier and not earlier.inputs:  # imported
        return []
    [summary] = align(connection, pair, samplers=_SAMPLERS, max_words=_MAX_WORDS, progress=progress)
    if not summary.aligner and is_current(connection, PHRASES, pair, folder_fingerprint("phrases")):
        return []
    settings = earlier.settings if earlier else {}
    if summary.aligner:
        settings = settings | {"aligners": None}
    build_phrase_tables(connection, pair, **settings, progress=progress)
    return ["align", "phrases"] if summary.aligner else ["phrases"]
