from .positions import final_war

TIED = final_war("SHDSHD", "SH")


def test_all_seats_of_the_leading_teams_fight():
    assert TIED.now == "0 1 3 4 roll"
    assert final_war("SHDC", "SDC").now == "0 2 3 roll"


def test_the_crowned_seats_team_wins_and_no_point_is_scored():
    end = TIED.throw("1 2 3 5").choose(4)
    assert end.now == "game to H"
    assert end.state.scores == {"S": 1, "H": 1, "D": 0}


def test_a_team_wins_when_only_its_fours_stay():
    assert final_war("SHSHSH", "SH").throw("4 4 4 3 4 3").throw("4 2 4 4").now == "game to S"


def test_a_team_wins_when_only_its_ones_stay():
    assert TIED.throw("2 1 3 1").now == "game to H"


def test_a_team_wins_when_it_alone_is_left_after_the_throw():
    assert TIED.throw("4 3 4 3").now == "game to S"


def test_seats_of_different_teams_throw_again():
    assert TIED.throw("1 1 2 2").now == "0 1 roll"


def test_play_order_is_clockwise_from_the_dealers_left():
    assert final_war("SHDSHD", "SH", first=2).throw("2 4 4 2").now == "4 remove 3 4 0 1"


def test_a_five_adds_only_from_the_leading_teams():
    assert TIED.throw("5 3 4 4").now == "0 add 1"
    assert TIED.throw("5 5 4 4").now == "0 1 3 4 roll"


def test_a_five_must_add_even_a_rival_when_its_team_is_alone():
    assert TIED.throw("5 3 4 3").now == "0 add 1 4"


def test_passing_on_starts_again_with_everyone():
    assert TIED.throw("1 1 2 2").throw("3 3").now == "0 1 3 4 roll"
    assert TIED.throw("2 3 3 3").choose(0).now == "0 1 3 4 roll"


def test_sixes_are_rolled_again():
    assert TIED.throw("61 2 663 5").now == "0 crown 0 1 3 4"


def test_all_fours_follows_the_house_rule():
    for all_fours, outcome in ("stay", "0 1 roll"), ("pass", "0 1 3 4 roll"):
        position = final_war("SHDSHD", "SH", all_fours=all_fours)
        assert position.throw("1 1 2 2").throw("4 4").now == outcome


def test_a_war_that_ends_at_once_ends_when_one_team_is_left():
    position = final_war("SHDSHD", "SH", war_ends="at_once")
    assert position.throw("5 3 4 3").now == "game to S"
    assert position.throw("2 5 2 4").choose(1, 4).now == "game to S"
    assert position.throw("2 3 4 3").choose(3).now == "game to S"
