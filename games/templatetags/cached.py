"""`{% cached name=value … %}`: a part of a page that is drawn once for its values and language.

The part is given those values and nothing else, so no other secret can get into it. It must show no
time, which would keep its first reader's zone, and holds no form, which needs its reader's token.
Nor is it for what a reader has typed, which may be long and is never drawn twice.

`{% cached briefly … %}` is for a large part that the next move outdates. It is kept just long
enough for the other tabs of its table.
"""

from django.template import Context, Library, Node, NodeList, TemplateSyntaxError
from django.template.base import FilterExpression, Parser, Token, token_kwargs

from .drawing import BRIEF_DRAWINGS, DRAWINGS, Drawings

register = Library()


@register.tag
def cached(parser: Parser, token: Token) -> Node:
    arguments = token.split_contents()[1:]
    drawings = DRAWINGS
    if arguments[:1] == ["briefly"]:
        drawings = BRIEF_DRAWINGS
        del arguments[0]
    values = token_kwargs(arguments, parser)
    if arguments:
        raise TemplateSyntaxError("'cached' takes only name=value arguments.")
    content = parser.parse(["endcached"])
    parser.delete_first_token()
    return CachedNode(content, values, drawings)


class CachedNode(Node):
    def __init__(
        self, content: NodeList, values: dict[str, FilterExpression], drawings: Drawings
    ) -> None:
        self.nodelist = content
        self.values = values
        self.drawings = drawings

    def render(self, context: Context) -> str:
        values = {name: value.resolve(context) for name, value in self.values.items()}
        return self.drawings.get(self, values, lambda: self.nodelist.render(context.new(values)))
