"""paranorm explain"""

import sys
from collections.abc import Iterable
from typing import Annotated

import typer

from paranorm.cli import options
from paranorm.cli.console import note
from paranorm.cli.rule_source import Decisions, find_normalizer
from paranorm.errors import DatabaseBusyError, ParanormError

app = typer.Typer()


@app.command()
def explain(
    words: Annotated[list[str], typer.Argument(metavar="SENTENCE", help="The text to normalize, or two wordings.")],
    why_not: Annotated[
        bool, typer.Option("--why-not", help="Say at which step of mining the two wordings fell out, and why.")
    ] = False,
    examples: Annotated[int, typer.Option(min=0, max=5, help="Pairs of corpus sentences to show for a rule.")] = 3,
    db: options.Db = None,
    rules: options.Rules = None,
    lang: options.Lang = None,
    min_confidence: options.MinConfidence = 0.0,
    decisions: Decisions = None,
) -> None:
    """Show each rewrite of a sentence, with its rule, score and corpus evidence."""
    from paranorm.review.evidence import explanation_lines, read_evidence

    if why_not:
        if rules is not None or decisions is not None or min_confidence:
            raise ParanormError("--why-not reads a database's evidence: give it only --db and --lang")
        if len(words) != 2:
            raise ParanormError('--why-not takes two wordings, each in quotes: --why-not "log in" "sign in"')
        from paranorm.review.why_not import why_not as follow

        _print(follow(words[0], words[1], db=db, lang=lang))
        return
    text = " ".join(words)
    normalizer = find_normalizer(db, rules, lang, min_confidence, decisions)
    explanation = normalizer.explain(text)
    mined = {rewrite.rule.rule_id: rewrite.rule for rewrite in explanation.rewrites if rewrite.rule.is_mined}
    evidence = {}
    if mined and examples and rules is not None:
        note("A rule file holds figures but no corpus sentences: those come from a database.")
    elif mined and rules is None:
        try:
            evidence = read_evidence(db, mined.values(), normalizer.rule_set.lang, examples)
        except DatabaseBusyError:
            note("No corpus sentences are shown while another process writes to the database.")
    _print(explanation_lines(text, explanation, evidence))


def _print(lines: Iterable[str]) -> None:
    from paranorm.filter.streams.blocks import encode

    sys.stdout.buffer.write(encode("".join(f"{line}\n" for line in lines)))
