"""paranorm block, prefer, add, decisions and undo"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paranorm.cli import options
from paranorm.cli.console import note
from paranorm.counts import counted
from paranorm.errors import ParanormError

if TYPE_CHECKING:
    from paranorm.filter.decisions.file import Decision
    from paranorm.review.decisions import Outcome

app = typer.Typer()

_RULES_SHOWN = 10
_SENTENCES_SHOWN = 3
_SHORT_SENTENCE = 100


@app.command()
def block(
    minor: Annotated[str, typer.Argument(metavar="WORDING_OR_ID", help='A wording, a rule\'s id, or "a => b".')],
    major: Annotated[str | None, typer.Argument(metavar="MAJOR", help="Block only its rewrite into this.")] = None,
    lang: options.Lang = None,
    db: options.Db = None,
) -> None:
    """Stop a rewrite in every context, every rewrite of a wording, or one rule."""
    _decide("block", minor, major, lang, db)


@app.command()
def prefer(
    wording: Annotated[str, typer.Argument(metavar="WORDING", help="The wording to make the standard one.")],
    over: Annotated[str | None, typer.Option(metavar="WORDING", help="Only in place of this wording.")] = None,
    lang: options.Lang = None,
    db: options.Db = None,
) -> None:
    """Make a wording the standard of its family, wherever the corpus shows that it fits."""
    if over is None:
        _decide("prefer", wording, None, lang, db)
    else:
        _decide("prefer", over, wording, lang, db)


@app.command()
def add(
    minor: Annotated[str, typer.Argument(metavar="MINOR", help='The wording to replace, or a rule: "a, b => c".')],
    major: Annotated[str | None, typer.Argument(metavar="MAJOR", help="The standard wording.")] = None,
    lang: options.Lang = None,
    db: options.Db = None,
) -> None:
    """Add a rule of your own, which holds in every context and any case."""
    _decide("add", minor, major, lang, db)


@app.command()
def decisions(
    output: Annotated[
        Path | None,
        typer.Option(
            "--export", "-o", metavar="FILE", help="Write a text file (- is stdout), or a .tbx, .csv or .tsv glossary."
        ),
    ] = None,
    source: Annotated[
        Path | None, typer.Option("--import", metavar="FILE", help="Record the decisions of such a file.")
    ] = None,
    source_lang: Annotated[
        str, typer.Option(metavar="CODE", help="The source language of an exported glossary.")
    ] = "en",
    lang: options.Lang = None,
    db: options.Db = None,
) -> None:
    """List, export or import decisions and glossaries."""
    from paranorm.files import database_path
    from paranorm.filter.decisions.file import GLOSSARY_SUFFIXES, format_decisions, read_decisions
    from paranorm.output import write_text
    from paranorm.review.decisions import list_decisions, record

    if source and output:
        raise ParanormError("give either --import or --export, not both")
    if source:
        outcome = record(read_decisions(source, lang), db=db, lang=lang)
        note(f"Imported {counted(len(outcome.decisions), 'decision')}.")
        _show_changes(outcome)
        return
    recorded = list_decisions(db, lang)
    if output is None:
        for number, decision in recorded.items():
            print(number, decision.lang, decision, sep="\t")
    elif str(output) == "-":
        print(format_decisions(recorded.values()), end="")
    elif output.suffix.lower() in GLOSSARY_SUFFIXES:
        _export_glossary(list(recorded.values()), output, source_lang, database_path(db))
    else:
        write_text(output, format_decisions(recorded.values()), inputs=[database_path(db)])
    if not recorded:
        note("No decisions yet: make some with paranorm block, prefer or add.")


@app.command()
def undo(
    numbers: Annotated[
        list[int] | None,
        typer.Argument(metavar="NUMBER", help="As paranorm decisions lists them. Default: the latest."),
    ] = None,
    db: options.Db = None,
) -> None:
    """Forget decisions, and restore the rules that they changed."""
    from paranorm.review.decisions import undo

    outcome = undo(numbers or (), db=db)
    for number, decision in outcome.decisions.items():
        note(f"Undid decision {number} ({decision.lang}): {decision}")
    _show_changes(outcome)


def _export_glossary(recorded: list[Decision], output: Path, source_lang: str, database: Path) -> None:
    from paranorm.filter.decisions.file import GLOSSARY_ACTIONS
    from paranorm.filter.decisions.glossary import find_lost_term, format_glossary
    from paranorm.output import write_output

    text = format_glossary(recorded, output.suffix, source_lang)
    with write_output(output, inputs=[database], find_loss=find_lost_term) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="")
    if omitted_count := sum(decision.action not in GLOSSARY_ACTIONS for decision in recorded):
        note(f"Omitted {counted(omitted_count, 'decision')}: a glossary holds only term, allow and forbid.")


def _decide(action: str, first: str, second: str | None, lang: str | None, db: Path | None) -> None:
    from paranorm.filter.decisions.file import make_decision, parse_decision
    from paranorm.filter.phrase_list import split_sides
    from paranorm.review.decisions import record

    if second is not None:
        made = [make_decision(action, first, second)]
    elif "=>" in first:
        made = parse_decision(action, first)
    else:
        split_sides(first)  # refuses a mistyped arrow
        made = [make_decision(action, first)]
    outcome = record(made, db=db, lang=lang)
    for number, decision in outcome.decisions.items():
        note(f"Decision {number} ({decision.lang}): {decision}")
    _show_changes(outcome)
    if action == "prefer" and _show_coverage(outcome, db):
        return
    if not outcome.removed and not outcome.added and not outcome.also_changed:
        reason = "That rule is there already" if action == "add" else "No rule makes such a rewrite"
        if action == "prefer":
            reason = "No rule or family joins these wordings: to replace one everywhere, use paranorm add"
        note(f"{reason}. The decision is kept for later mining; paranorm undo forgets it.")


def _show_coverage(outcome: Outcome, db: Path | None) -> bool:
    """Returns whether the wordings are of a family."""
    from paranorm.cli.tables import escaped
    from paranorm.review.coverage import measure_coverage

    coverages = [each for decision in outcome.decisions.values() for each in measure_coverage(decision, db)]
    for wording, uses, changed, left, is_sample in coverages:
        where = "a sample of the corpus" if is_sample else "the corpus"
        share = f" ({100 * changed // uses}%)" if uses else ""
        note(f'This covers {changed:,} of {counted(uses, "use")} of "{wording}" in {where}{share}.')
        if left:
            note("It leaves those where the corpus does not show that the standard fits, such as:")
        for sentence in sorted(left, key=lambda sentence: len(sentence) > _SHORT_SENTENCE)[:_SENTENCES_SHOWN]:
            note(f"    {escaped(sentence)}")
    return bool(coverages)


def _show_changes(outcome: Outcome) -> None:
    from paranorm.filter.description import describe

    for sign, rules in (("-", outcome.removed), ("+", outcome.added)):
        for rule in rules[:_RULES_SHOWN]:
            note(f"{sign} {rule.rule_id}  {describe(rule)}")
        if len(rules) > _RULES_SHOWN:
            note(f"{sign} and {len(rules) - _RULES_SHOWN:,} more")
    if outcome.also_changed:
        note(f"This changes {' and '.join(dict.fromkeys(outcome.also_changed)).replace('key_rules', 'matching keys')}.")
    elif not outcome.removed and not outcome.added:
        note("This changes nothing in the present rules.")
    for warning in outcome.warnings:
        note(warning)
