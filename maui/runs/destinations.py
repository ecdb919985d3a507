"""Write the results of a run: for reading, as JSON Lines or CSV, or into a copy of a library."""

import csv
import json
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from pathlib import Path

from maui.runs.batch import Tagged
from maui.runs.inputs import Inputs
from maui.support.files import replacing
from maui.support.messages import printable
from maui.support.spreadsheets import disarm
from maui.tagger import Tagger

Writer = Callable[[Iterable[Tagged]], None]


def write_copy(inputs: Inputs, output: Path, tagger: Tagger, results: Iterable[Tagged]) -> None:
    tags = {result.id: [tag.tag for tag in result.tags] for result in results}
    has_fixed_labels = tagger.model.knowledge.vocabulary is not None
    inputs.write_tagged(output, tags, language=tagger.model.language, respell=not has_fixed_labels)


def print_into(output: Path, printer: Writer, results: Iterable[Tagged]) -> None:
    with (
        replacing(output) as scratch,
        scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
        redirect_stdout(file),
    ):
        printer(results)


def print_plain(results: Iterable[Tagged]) -> None:
    for place, result in enumerate(results):
        note = "  (the model was trained on this document)" if result.tags.in_training else ""
        lines = [] if result.tags else ["  no tags"]
        for tag in result.tags:
            lines += [
                f"  {tag.score:.2f}  {tag.tag}" + (f"  <{tag.uri}>" if tag.uri else ""),
                *(f"          - {why}" for why in tag.reasons),
            ]
        if place:
            print()
        print("\n".join(map(printable, [f"{result.id}  {result.title}".rstrip() + note, *lines])))


def print_jsonl(results: Iterable[Tagged]) -> None:
    for result in results:
        tags = [tag.as_dict() for tag in result.tags]
        mark = result.tags.marks()
        print(json.dumps({"id": result.id, "source": result.source, "tags": tags, **mark}))


def print_csv(extras: list[str], results: Iterable[Tagged]) -> None:
    columns = ["id", "source", "rank", "tag", "score", *extras]
    writer = csv.DictWriter(sys.stdout, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    for result in results:
        rows = [
            {
                "rank": rank,
                "tag": tag.tag,
                "score": tag.score,
                "uri": tag.uri or "",
                "reasons": "; ".join(tag.reasons),
            }
            for rank, tag in enumerate(result.tags, 1)
        ]
        for row in rows or [{}]:
            cells = {"id": result.id, "source": result.source, **row}
            writer.writerow({name: disarm(str(value)) for name, value in cells.items()})
