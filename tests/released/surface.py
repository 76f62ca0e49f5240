"""Everything that a program may rely on, a line each. Run it to print them."""

import inspect
import re
from importlib import import_module

import typer

from pokernight import cli
from pokernight.room.web.app import ROUTES

PUBLIC = ["", ".events", ".odds", ".bots", ".table", ".coach", ".history", ".arena", ".arena.rl"]
FOR_OUR_SCRIPTS = re.compile(r"\.json$|/percentages$|/preview$|^/learn/\{name\}/")


def surface():
    return [*python_names(), *commands(), *routes()]


def python_names():
    described = []
    for path in PUBLIC:
        module = import_module(f"pokernight{path}".replace(".events", ".engine.events"))
        for name in sorted(module.__all__):
            value, full = getattr(module, name), f"pokernight{path}.{name}"
            if not (inspect.isfunction(value) or inspect.isclass(value)) or value in described:
                yield full
                continue
            described.append(value)
            yield full + signature(value)
            if inspect.isclass(value):
                yield from (f"{full}.{member}" for member in members(value))


def members(kind):
    """Fields are in the class's own signature."""
    ours = (base for base in kind.__mro__ if base.__module__.startswith("pokernight"))
    fields = getattr(kind, "__struct_fields__", getattr(kind, "_fields", ()))
    for name in sorted({name for base in ours for name in vars(base)} - {*fields}):
        if not name.startswith("_"):
            value = getattr(kind, name)
            yield name + (signature(value) if callable(value) else "")


def signature(value):
    """Names, order and defaults. Annotations may be sharpened, so they are left out."""
    try:
        parameters = inspect.signature(value).parameters.values()
    except ValueError:  # an exception with no arguments of its own
        return ""
    kept = (p for p in parameters if p.name != "self" and not p.name.startswith("_"))
    text = str(inspect.Signature([p.replace(annotation=p.empty) for p in kept]))
    return re.sub(r"<function (\w+) at \w+>", r"\1", text)


def commands():
    group = typer.main.get_command(cli._app([]))
    for name, command in {"": group, **group.commands}.items():
        for parameter in command.params:
            for word in parameter.opts if parameter.opts[0][0] == "-" else [parameter.metavar]:
                yield " ".join(filter(None, ["pokernight", name, word]))


def routes():
    for route in (route for route in ROUTES if not FOR_OUR_SCRIPTS.search(route.path)):
        for method in sorted(getattr(route, "methods", {"HEAD"}) - {"HEAD"}):
            yield f"{method} {route.path}"


if __name__ == "__main__":
    print(*surface(), sep="\n")
