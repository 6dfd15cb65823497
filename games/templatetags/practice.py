"""What the offers to practise need, on pages whose views know nothing of them."""

from django import template

from games.presenters.lobby.practice import practice_tables, stronger_table

register = template.Library()
register.simple_tag(practice_tables)
register.simple_tag(stronger_table)
