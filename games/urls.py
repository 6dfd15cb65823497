from django.urls import include, path

from .views import home, lobby, manage, plans, story, table, talk

at_table = [
    path("", table.table, name="table"),
    path("poll/", table.table, name="poll"),
    path("recap/", table.recap, name="recap"),
    path("move/", table.move, name="move"),
    path("qr.svg", lobby.qr_code, name="qr_code"),
    path("fill/", lobby.fill_with_bots, name="fill_with_bots"),
    path("unseat/", lobby.remove_from_lobby, name="remove_from_lobby"),
    path("renew/", lobby.renew_invite, name="renew_invite"),
    path("rematch/", lobby.rematch, name="rematch"),
    path("plan/", plans.plan, name="plan"),
    path("plan/card/", plans.plan_card, name="plan_card"),
    path("plan/orders/", plans.quick_orders, name="quick_orders"),
    path("autopilot/", plans.autopilot, name="autopilot"),
    path("say/", talk.say, name="say"),
    path("chat/", talk.whole_chat, name="chat"),
    path("chat/read/", talk.mark_read, name="mark_read"),
    path("chat/moderate/", talk.moderate, name="moderate"),
    path("notebook/", talk.notebook, name="notebook"),
    path("manage/", manage.manage, name="manage"),
    path("nudge/", manage.nudge, name="nudge"),
    path("keep/", manage.keep_open, name="keep_open"),
    path("story/", story.story, name="story"),
    path("record.json", story.record, name="record"),
]

urlpatterns = [
    path("g/<slug:code>/", include(at_table)),
    path("", home.home, name="home"),
    path("rules/", home.rules, name="rules"),
    path("games/", home.my_games, name="my_games"),
    path("games/next/", home.next_game, name="next_game"),
    path("me/bring/", home.bring_games, name="bring_games"),
    path("me/delete/", home.delete_account, name="delete_account"),
    path("new/", lobby.new_table, name="new_table"),
    path("practice/", lobby.practice, name="practice"),
    path("join/<slug:key>/", lobby.join, name="join"),
    path("seat/<slug:key>/", lobby.take_seat, name="take_seat"),
]
