"""Widgets that show a value which is held elsewhere, so that any page or action can set it."""

from collections.abc import Callable, Container
from typing import Any, TypedDict
from uuid import uuid4

from posnoise_core.ui import session
from posnoise_core.ui.widgets.actions import action_on_value


class Binding(TypedDict):
    """Arguments for the widget."""

    key: str
    on_change: Callable[[], None]


def showing(name: str, value: object, edit: Callable[[Any, Any], object]) -> Binding:
    """Bind a widget to `value`. `edit` receives the value before and after the user's edit."""
    memory = session.tab().widget_memory
    # A browser that lags sends the old value, which would pass for an edit. A new widget has none.
    if name not in memory or memory[name][1] != value:
        memory[name] = f"{name}_{uuid4().hex}", value
    key = memory[name][0]
    session.set_widget_value(key, value)

    def edited(after: object) -> None:
        current_key, before = memory[name]
        if current_key == key:  # a replaced widget can still call back
            memory[name] = key, after
            edit(before, after)

    return {"key": key, "on_change": action_on_value(key, edited)}


def bound(
    name: str, default: Any, *, among: Container[Any] | None = None, widget: str = "widget"
) -> Binding:
    """Bind a widget to a stored choice, or to the default if that is not `among` the options."""
    value = session.choice(name, default)
    if among is not None and isinstance(value, list):
        value = [one for one in value if one in among] or (default if value else [])
    elif among is not None and value not in among:
        value = default
    return showing(f"{name}_{widget}", value, lambda _, after: session.choose(**{name: after}))
