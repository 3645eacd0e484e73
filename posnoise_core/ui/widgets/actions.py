"""What a click or an upload sets off, carried out once and to its end.

When the user acts again, Streamlit can stop a running callback, and never repeats it. So a callback
only notes the action, and `session.begin_run` carries it out. An action must not call Streamlit.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from posnoise_core.ui import session
from posnoise_core.workspace.workspace import Workspace


def action(work: Callable[..., object], *arguments: object) -> Callable[[], None]:
    """Return an `on_click` or `on_change` callback that queues the work."""
    waiting = session.tab().actions
    return lambda: waiting.append(partial(work, *arguments))


def action_on_value(key: str, work: Callable[[Any], object]) -> Callable[[], None]:
    """Return a callback that queues `work(value)`, read before a page switch can drop it."""
    waiting = session.tab().actions
    return lambda: waiting.append(partial(work, session.widget_value(key)))


def change(operation: Callable[[Workspace, str], object], item_id: str) -> Callable[[], None]:
    """Return an action that does one operation of the workspace, such as `Workspace.remove`."""

    def carry_out() -> None:
        with session.changing() as workspace:
            operation(workspace, item_id)

    return action(carry_out)
