"""paranorm translate"""

import sys
from io import BufferedIOBase
from pathlib import Path
from typing import Annotated, Literal, cast

import typer

from paranorm.cli.console import note
from paranorm.cli.options import Db
from paranorm.errors import ParanormError
from paranorm.lists import comma_list

app = typer.Typer()

From = Annotated[str | None, typer.Option("--from", metavar="CODE", help="The language to translate from.")]
To = Annotated[
    str | None, typer.Option("--to", metavar="CODE", help="The language to translate into. Optional if there is one.")
]
SystemName = Annotated[
    Literal["baseline", "augmented"] | None,
    typer.Option("--system", help="With the original phrase table, or the augmented one. Default: augmented, if made."),
]
FileLangs = Annotated[
    str | None, typer.Option("--langs", metavar="CODES", help="The languages of the file's columns, as for load.")
]


@app.command()
def translate(
    source: From = None,
    target: To = None,
    system: SystemName = None,
    distortion_limit: Annotated[
        int | None, typer.Option(metavar="WORDS", help="Longest jump between phrases. Default: as tuned, or else 6.")
    ] = None,
    beam: Annotated[int, typer.Option(metavar="N", help="Hypotheses kept in each stack: fewer is faster.")] = 200,
    nbest: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Write up to N translations a line, with their features.")
    ] = None,
    lm: Annotated[Path | None, typer.Option(metavar="FILE", help="Use this ARPA language model for this run.")] = None,
    test: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Instead, score each system on this parallel text: BLEU, NIST and RIBES."),
    ] = None,
    langs: FileLangs = None,
    db: Db = None,
) -> None:
    """Translate raw text from stdin, a sentence a line."""
    from paranorm.store.database import reading
    from paranorm.store.lifecycle import notes_on
    from paranorm.store.stages import PHRASES
    from paranorm.translation.language_model import language_model
    from paranorm.translation.system import choose_system, search_settings, stored_tuning
    from paranorm.translation.texts import arriving_lines, read_pairs
    from paranorm.translation.translator import Translator

    if (test and nbest) or (langs and not test):
        raise ParanormError("--langs goes with --test, and --nbest does not")
    with reading(db) as connection:
        chosen = choose_system(connection, source, target, system)
        systems = [choose_system(connection, *chosen.pair, "baseline"), chosen] if test and not system else [chosen]
        settings = {each: search_settings(connection, each, distortion_limit, beam) for each in systems}
        model = language_model(connection, chosen.pair.target_lang, lm)
        translators = {}
        for each in settings:
            translators[each.name] = Translator(connection, each, lm=model, settings=settings[each])
            if not stored_tuning(connection, each):
                note(f"the {each.name} system is untuned: paranorm tune makes it better")
        for warning in notes_on(connection, PHRASES, *chosen.pair):
            note(warning)
        if chosen.restricted_to:
            note(f"the table was augmented only for the phrases of {chosen.restricted_to}")
        if test:
            from paranorm.cli.tables import table_lines
            from paranorm.translation.evaluation import compare

            sentences, references = zip(*read_pairs([test], comma_list(langs) or None, chosen.pair), strict=True)
            runs = {name: [list(translator.translate(sentences))] for name, translator in translators.items()}
            rows = compare(references, chosen.pair.target_lang, runs)
            cells = [
                [f"{cell:.4f}" if isinstance(cell, float) else cell or "" for cell in row.values()] for row in rows
            ]
            sys.stdout.writelines(table_lines(list(rows[0]), cells, [name != "system" for name in rows[0]]))
            return
        line_no = 0
        for lines in arriving_lines(cast(BufferedIOBase, sys.stdin.buffer)):
            for translations in translators[chosen.name].nbest(lines, nbest or 1):
                output = (each.nbest_line(line_no) if nbest else each.text for each in translations)
                sys.stdout.buffer.write("".join(f"{line}\n" for line in output).encode())
                sys.stdout.buffer.flush()
                line_no += 1
