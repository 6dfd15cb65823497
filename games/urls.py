"""The games' URLs. `at_table` routes follow a game's code, and `in_group` routes a group's."""

from django.urls import include, path

from .views import sharing, streams
from .views.groups import hand_overs, pages, way_back
from .views.groups import options as group_options
from .views.lobby import guide, seats, terms
from .views.people import account, history, home
from .views.story import analysis
from .views.story import page as story
from .views.table import chat, notebook, notices, options, plans
from .views.table import page as table

at_table = [
    path("", table.table, name="table"),
    path("poll/", table.table, name="poll"),
    path("events/", streams.table_events, name="events"),
    path("seen/", table.seen, name="seen"),
    path("lessons/", table.lessons, name="lessons"),
    path("hint/", table.dismiss_hint, name="dismiss_hint"),
    path("screen/", options.screen, name="screen"),
    path("move/", table.move, name="move"),
    path("qr.svg", seats.qr_code, name="qr_code"),
    path("terms/", terms.change_terms, name="change_terms"),
    path("start/", terms.start_with_those_here, name="start_with_those_here"),
    path("here/", options.here, name="here"),
    path("tell-me/", notices.tell_me, name="tell_me"),
    path("unseat/", seats.remove_from_lobby, name="remove_from_lobby"),
    path("look/", seats.look, name="look"),
    path("group/", pages.group_of_game, name="group_of_game"),
    path("rematch/", seats.rematch, name="rematch"),
    path("plan/", plans.asking, name="asking"),
    path("plan/card/", plans.plan_card, name="plan_card"),
    path("plan/offer/", plans.accept_offer, name="accept_offer"),
    path("say/", chat.say, name="say"),
    path("chat/", chat.whole_chat, name="chat"),
    path("chat/read/", chat.mark_read, name="mark_read"),
    path("chat/moderate/", chat.moderate, name="moderate"),
    path("notebook/", notebook.notebook, name="notebook"),
    path("suspect/", notebook.suspect, name="suspect"),
    path("advice/", table.advice, name="advice"),
    path("manage/", options.manage, name="manage"),
    path("nudge/", options.nudge, name="nudge"),
    path("nudge/share/", sharing.share_nudge, name="share_nudge"),
    path("story/", story.story, name="story"),
    path("analysis/", analysis.analysis, name="analysis"),
    path("review/", analysis.review, name="review"),
    path("replay/", story.replay, name="replay"),
    path("share/", story.share, name="share"),
    path("result.png", sharing.result_picture, name="result_picture"),
    path("record.json", story.record, name="record"),
    path("moves.csv", story.moves, name="moves"),
]

in_group = [
    path("", pages.group, name="group"),
    path("seasons/", pages.seasons, name="seasons"),
    path("seasons/<int:number>/", pages.season, name="season"),
    path("deal/", pages.deal, name="deal"),
    path("wish/", pages.wish, name="wish"),
    path("manage/", group_options.manage, name="manage_group"),
    path("settings/", group_options.settings, name="group_settings"),
    path("season-length/", group_options.season_length, name="season_length"),
    path("claim/", hand_overs.asked, name="claim"),
    path("claim/withdraw/", hand_overs.withdraw, name="withdraw_claim"),
    path("undo/", hand_overs.undo, name="undo_handover"),
]

urlpatterns = [
    path("groups/<slug:group_code>/", include(in_group)),
    path("g/<slug:code>/", include(at_table)),
    path("", home.home, name="home"),
    path("rules/", home.rules, name="rules"),
    path("privacy/", home.privacy, name="privacy"),
    path("games/", home.my_games, name="my_games"),
    path("games/waiting/", home.waiting, name="waiting"),
    path("games/events/", streams.my_events, name="my_events"),
    path("games/next/", home.next_game, name="next_game"),
    path("learn/", guide.guide, name="guide"),
    path("history/", history.history, name="history"),
    path("players/<slug:code>/", history.player, name="player"),
    path("standings/", history.standings, name="standings"),
    path("me/data.json", history.my_data, name="my_data"),
    path("me/away/", account.away, name="away"),
    path("me/bring/", account.bring_games, name="bring_games"),
    path("me/delete/", account.delete_account, name="delete_account"),
    path("new/", seats.new_table, name="new_table"),
    path("practice/", seats.practice, name="practice"),
    path("join/<slug:key>/", seats.join, name="join"),
    path("join/<slug:key>/preview.png", sharing.invitation_picture, name="invitation_picture"),
    path("join/<slug:key>/as/<int:member>/", way_back.prove, name="prove"),
    path("join/<slug:key>/as/", way_back.been_here, name="been_here"),
    path("back/", way_back.way_back, name="way_back"),
    path("seat/<slug:key>/", seats.take_seat, name="take_seat"),
]
