"""paranorm tune"""

from pathlib import Path
from typing import Annotated

import typer

from paranorm.cli.commands.translate import FileLangs, From, SystemName, To
from paranorm.cli.console import note, progress_bar
from paranorm.cli.options import Db, MemoryLimit
from paranorm.counts import counted
from paranorm.lists import comma_list

app = typer.Typer()


@app.command()
def tune(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Parallel text that was not loaded: about 1,000 pairs.")
    ],
    langs: FileLangs = None,
    source: From = None,
    target: To = None,
    system: SystemName = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="Seed of the order in which MIRA sees sentences.")] = 1,
    rounds: Annotated[int, typer.Option(min=1, max=100, help="Rounds of decoding and learning.")] = 6,
    distortion_limit: Annotated[int, typer.Option(metavar="WORDS", help="Longest jump between phrases.")] = 6,
    beam: Annotated[int, typer.Option(metavar="N", help="Hypotheses kept in each stack.")] = 30,
    lm: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Store this ARPA file as the target language's model.")
    ] = None,
    lm_order: Annotated[
        int | None, typer.Option(min=2, metavar="N", help="Estimate the model anew, with N-grams. Default: 5.")
    ] = None,
    db: Db = None,
    memory_limit: MemoryLimit = None,
) -> None:
    """Fit a translation system's weights with batch MIRA, and store them."""
    from paranorm.store.database import writing
    from paranorm.translation import tuning
    from paranorm.translation.language_model import store_language_model
    from paranorm.translation.system import choose_system
    from paranorm.translation.texts import read_pairs

    with writing(db, memory_limit=memory_limit) as connection, progress_bar() as progress:
        chosen = choose_system(connection, source, target, system)
        pairs = read_pairs(files, comma_list(langs) or None, chosen.pair)
        loaded = tuning.count_loaded(connection, chosen, pairs)
        store_language_model(connection, chosen.pair.target_lang, arpa=lm, order=lm_order, progress=progress)
        scores = tuning.tune(
            connection,
            chosen,
            pairs,
            distortion_limit=distortion_limit,
            beam=beam,
            seed=seed,
            rounds=rounds,
            progress=progress,
        )
    if loaded > len(pairs) / 2:
        note(f"{loaded:,} of these sentences are loaded too, so the weights will suit new text badly: hold some out")
    note(
        f"{chosen.pair} {chosen.name}: BLEU on the words of {counted(len(pairs), 'pair')} "
        f"went from {scores[0]:.2f} to {scores[-1]:.2f}"
    )
