from __future__ import annotations

from typing import Any, ClassVar

from ..context import Context
from ..nodes.node import Node
from ..nodes.spec import NodeSpec
from ..nodes.wrapper import Wrapper


class Modifier(Wrapper):
    """A subclass declares its `key`, the type that it `takes`, and a docstring with an example."""

    takes: ClassVar[Any]

    def __init__(self, spec: NodeSpec, context: Context, child: Node) -> None:
        super().__init__(spec, context, [child])
        child.is_outermost = False
        self.argument: Any = spec.modifiers[self.key]
        self.name = f"{self.key}: {spec.written[self.key]}"
