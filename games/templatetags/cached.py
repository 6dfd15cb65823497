"""`{% cached name=value … %}`: a part of a page that is drawn once for its values and language.

The part is given those values and nothing else, so no other secret can get into it. It must show no
time, which would keep its first reader's zone, and holds no form, which needs its reader's token.
Nor is it for what a reader has typed, which may be long and is never drawn twice.

`{% cached briefly … %}` is for a large part that the next move outdates. It is kept just long
enough for the other tabs of its table.
"""

from collections.abc import Hashable
from functools import lru_cache

from django.template import Context, Library, Node, NodeList, TemplateSyntaxError
from django.template.base import FilterExpression, Parser, Token, token_kwargs
from django.utils.translation import get_language

register = Library()

DRAWINGS_REMEMBERED = 2000  # of each part
DRAWINGS_REMEMBERED_BRIEFLY = 64


@register.tag
def cached(parser: Parser, token: Token) -> Node:
    arguments = token.split_contents()[1:]
    room = DRAWINGS_REMEMBERED
    if arguments[:1] == ["briefly"]:
        room = DRAWINGS_REMEMBERED_BRIEFLY
        del arguments[0]
    values = token_kwargs(arguments, parser)
    if arguments:
        raise TemplateSyntaxError("'cached' takes only name=value arguments.")
    content = parser.parse(["endcached"])
    parser.delete_first_token()
    return CachedNode(content, values, room)


class CachedNode(Node):
    def __init__(self, content: NodeList, values: dict[str, FilterExpression], room: int) -> None:
        self.nodelist = content
        self.values = values
        # Typed, so that text which is marked safe is never taken for the same text unmarked.
        self._slot_for = lru_cache(room, typed=True)(_empty_slot)

    def render(self, context: Context) -> str:
        values = {name: value.resolve(context) for name, value in self.values.items()}
        slot = self._slot_for(get_language(), *values.values())
        if not slot:
            slot.append(self.nodelist.render(context.new(values)))
        return slot[0]


def _empty_slot(language: str, *values: Hashable) -> list[str]:
    return []
