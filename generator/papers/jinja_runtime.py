"""A Jinja code generator and context with less overhead for each value and each scoped block."""

from typing import Any

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from jinja2.utils import missing


class EscapingCodeGenerator(CodeGenerator):
    """Compiles `{{ value }}` to `environment.escape_value(value)`, in place of HTML escaping."""

    def _output_child_to_const(self, node: nodes.Expr, frame: Frame, finalize: Any) -> str:
        if isinstance(node, nodes.TemplateData):
            return node.data
        raise nodes.Impossible

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write("environment.escape_value(")

    def _output_child_post(self, node: nodes.Expr, frame: Frame, finalize: Any) -> None:
        self.write(")")


class BlockSharingContext(Context):
    """Shares the table of blocks with a scoped block's context. Jinja copies it for each call."""

    def derived(self, locals: dict[str, Any] | None = None) -> Context:
        context = object.__new__(BlockSharingContext)
        context.__dict__ = self.__dict__.copy()
        context.parent = self.parent | self.vars
        for name, value in (locals or {}).items():
            if value is not missing:
                context.parent[name] = value
        context.vars, context.exported_vars = {}, set()
        return context
