"""Commands that refuse an option given twice, where Click would drop the first in silence."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

import typer
from typer.core import TyperCommand

Command = TypeVar("Command", bound=Callable[..., Any])

# The names of the running command's options, once for each time that it was given.
options_in_order: ContextVar[list[str | None]] = ContextVar("options_in_order")


class _StrictCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for option in given:
            takes_one = not option.multiple and not getattr(option, "is_flag", False)
            if takes_one and given.count(option) > 1:
                raise typer.BadParameter("it was given twice. Keep one.", param_hint=option.opts[0])
        options_in_order.set([option.name for option in given])
        return super().parse_args(ctx, args)


class App(typer.Typer):
    def command(self, *arguments: Any, **options: Any) -> Callable[[Command], Command]:
        return super().command(*arguments, cls=_StrictCommand, **options)
