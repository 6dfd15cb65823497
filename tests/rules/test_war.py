import pytest

from games.rules.events import EventKind
from games.rules.moves import Action, IllegalMove
from games.rules.war import Arena, War, twos_remove

from .positions import trick

TWO = trick("9S 9H 5D KC")
THREE = trick("9S 9H 9D KC")
FOUR = trick("9S 9H 9D 9C")
FIVE = trick("9S 9H 9D 9D 9S 4H")
THREE_WARS = trick("QS QH 8D 8D 3S 3H")


class TestOnes:
    """§1, steps c and d."""

    def test_a_lone_one_crowns_any_seat_in_the_war(self):
        assert THREE.throw("2 1 3").now == "1 crown 0 1 2"

    @pytest.mark.parametrize("seat", [0, 1, 2])
    def test_the_crowned_card_wins_whatever_its_seat_rolled(self, seat):
        assert THREE.throw("2 1 3").choose(seat).now == f"trick to {seat}"

    def test_several_ones_throw_again_and_no_other_number_acts(self):
        assert FOUR.throw("1 2 1 5").now == "0 2 roll"

    def test_a_seat_that_the_ones_put_out_cannot_be_crowned(self):
        assert THREE.throw("1 2 1").throw("3 1").now == "2 crown 0 2"


class TestTwos:
    """§2, step e."""

    def test_a_two_removes_any_seat_in_the_war(self):
        assert THREE.throw("4 2 3").now == "1 remove 0 1 2"

    def test_a_two_may_remove_itself(self):
        assert TWO.throw("2 4").choose(0).now == "trick to 1"

    def test_twos_act_in_play_order_and_not_by_seat_number(self):
        position = trick("9S 9H 9D 9C", first=2).throw("2 4 4 2")
        assert position.now == "3 remove 2 3 0 1"
        assert position.choose(1).now == "0 remove 2 3 0"

    def test_a_removed_two_loses_its_removal(self):
        assert THREE.throw("2 2 4").choose(1).now == "0 2 roll"

    def test_a_removed_five_loses_its_addition(self):
        assert TWO.throw("2 5").choose(1).now == "trick to 0"

    def test_a_two_that_is_alone_does_nothing(self):
        # Each two removes one seat, so only a throw of nothing but twos could leave one alone.
        arena = Arena(TWO.state.table, {0: 0, 1: 1})
        alone = War(9, (1,), Action.REMOVE, actors=(1,), throw=((0, 2), (1, 2)))
        assert [event.kind for event in twos_remove(alone, arena, (1,))] == [
            EventKind.LAST_STANDING
        ]

    def test_a_two_must_remove_even_when_only_two_seats_are_left(self):
        assert THREE.throw("2 2 4").choose(0).now == "1 remove 1 2"


class TestThrees:
    """§3, step f."""

    def test_all_threes_leave_together(self):
        assert FOUR.throw("3 4 3 4").now == "1 3 roll"

    def test_threes_leave_only_after_the_twos_have_acted(self):
        assert THREE.throw("3 2 4").choose(2).now == "trick to 1"


class TestFours:
    """§4, step a."""

    def test_a_majority_of_fours_throws_again_alone(self):
        assert THREE.throw("4 2 4").now == "0 2 roll"

    @pytest.mark.parametrize("rolls", ["4 4 4 1 2", "4 4 4 1 1", "4 4 4 5 3"])
    def test_a_majority_of_fours_comes_before_every_other_number(self, rolls):
        assert FIVE.throw(rolls).now == "0 1 2 roll"

    def test_half_the_dice_are_no_majority(self):
        assert FOUR.throw("4 4 1 3").now == "2 crown 0 1 2 3"

    def test_the_most_common_number_is_no_majority(self):
        assert FIVE.throw("4 4 2 3 5").now == "2 remove 0 1 2 3 4"

    def test_when_all_roll_four_they_stay_and_the_war_does_not_pass_on(self):
        assert THREE_WARS.throw("4 4").now == "0 1 roll"


class TestFives:
    """§5, step g."""

    def test_a_five_adds_any_seat_with_a_card_outside_the_war(self):
        assert TWO.throw("5 4").now == "0 add 2 3"

    def test_a_seat_that_has_just_left_can_be_added(self):
        assert THREE.throw("5 3 4").now == "0 add 1 3"

    def test_fives_act_in_play_order(self):
        position = trick("9S 9H 9D 2D 3S 4S", first=2).throw("5 4 5")
        assert position.now == "2 add 3 4 5"
        assert position.choose(4).now == "0 add 3 5"

    def test_an_added_seat_does_nothing_until_the_next_throw(self):
        assert THREE.throw("2 5 5").choose(2, 2).now == "0 1 2 roll"

    def test_a_five_with_nobody_to_add_does_nothing(self):
        assert FOUR.throw("5 4 5 4").now == "0 1 2 3 roll"
        assert THREE.throw("5 5 4").choose(3).now == "0 1 2 3 roll"

    def test_an_added_seat_fights_with_its_own_card(self):
        position = TWO.throw("5 3").choose(2).throw("3 4")
        assert position.now == "trick to 2"
        assert position.state.scores["D"] == 1

    def test_an_added_seat_takes_its_place_in_play_order(self):
        assert trick("2S 9H 9D").throw("5 4").choose(0).throw("2 2 4").now == "0 remove 0 1 2"

    def test_an_added_king_does_not_make_a_king_war(self):
        assert TWO.throw("5 3").choose(3).throw("1 65").now == "0 crown 0 3"


class TestSixes:
    """§6."""

    def test_only_the_number_after_the_sixes_counts(self):
        assert TWO.throw("6661 63").now == "0 crown 0 1"

    @pytest.mark.parametrize("faces", [(), (6,), (6, 6), (2, 3), (3, 6), (0,), (7,), (7, 1)])
    def test_a_roll_is_sixes_and_then_one_other_face(self, faces):
        with pytest.raises(IllegalMove, match="any sixes and then one face"):
            TWO.move(0, "roll", faces)


class TestTheThrow:
    """§7, and step h."""

    def test_nothing_happens_until_all_have_rolled(self):
        assert THREE.move(1, "roll", (1,)).now == "0 2 roll"

    def test_the_order_of_the_rolls_does_not_matter(self):
        backwards = TWO.move(1, "roll", (5,)).move(0, "roll", (2,))
        assert backwards.state == TWO.throw("2 5").state

    def test_twos_remove_then_threes_leave_then_fives_add(self):
        removed = FOUR.throw("5 3 2 4").choose(3)
        assert [event.kind for event in removed.events] == [
            EventKind.REMOVED,
            EventKind.THREES_LEFT,
        ]
        assert removed.now == "0 add 1 3"

    def test_the_last_seat_left_wins(self):
        assert THREE.throw("3 4 3").now == "trick to 1"

    def test_an_emptied_war_passes_on(self):
        assert THREE_WARS.throw("2 3").choose(0).now == "2 3 roll"


class TestPassingOn:
    """§8, step b."""

    @pytest.mark.parametrize("rolls", ["1 1", "2 2", "3 3", "5 5", "62 2"])
    def test_equal_dice_pass_on_to_the_next_highest_war(self, rolls):
        assert THREE_WARS.throw(rolls).now == "2 3 roll"

    def test_after_the_lowest_war_comes_the_highest_again(self):
        lowest = THREE_WARS.throw("1 1").throw("2 2")
        assert lowest.now == "4 5 roll"
        assert lowest.throw("3 3").now == "0 1 roll"

    def test_the_only_war_is_fought_again_by_all_who_played_its_rank(self):
        assert THREE.throw("1 1 3").throw("5 5").now == "0 1 2 roll"

    def test_an_added_seat_is_not_in_the_war_when_it_starts_again(self):
        assert TWO.throw("5 3").choose(2).throw("2 2").now == "0 1 roll"

    def test_a_seat_put_out_of_a_higher_war_still_fights_its_own(self):
        assert THREE_WARS.throw("5 4").choose(2).throw("4 4 3").throw("3 3").now == "2 3 roll"


class TestKings:
    """§9."""

    KINGS = trick("KS KH KD 7D 7S 2H")

    def test_the_highest_roll_crowns_any_king_and_a_six_stands(self):
        assert self.KINGS.throw("1 6 5").now == "1 crown 0 1 2"
        assert self.KINGS.throw("1 6 5").choose(0).now == "trick to 0"

    @pytest.mark.parametrize("rolls", ["4 4 5", "1 1 2", "1 2 3"])
    def test_the_numbers_have_no_effects(self, rolls):
        assert self.KINGS.throw(rolls).now == "2 crown 0 1 2"

    @pytest.mark.parametrize("rolls", ["1 1 1", "4 4 4", "6 6 6"])
    def test_equal_dice_pass_on(self, rolls):
        assert self.KINGS.throw(rolls).now == "3 4 roll"

    def test_those_who_share_the_highest_roll_throw_again(self):
        assert self.KINGS.throw("5 2 5").now == "0 2 roll"

    def test_an_equal_roll_off_does_not_pass_on(self):
        assert self.KINGS.throw("5 2 5").throw("3 3").now == "0 2 roll"

    def test_a_king_that_missed_the_roll_off_can_still_be_crowned(self):
        assert self.KINGS.throw("5 2 5").throw("1 2").now == "2 crown 0 1 2"

    def test_a_war_that_passes_back_to_the_kings_is_a_king_war_again(self):
        assert self.KINGS.throw("2 2 2").throw("63 3").throw("1 2 6").now == "2 crown 0 1 2"

    @pytest.mark.parametrize("faces", [(), (6, 2), (0,), (7,)])
    def test_a_roll_is_exactly_one_face(self, faces):
        with pytest.raises(IllegalMove, match="exactly one face"):
            self.KINGS.move(0, "roll", faces)


class TestHouseRules:
    def test_all_fours_can_pass_on(self):
        assert trick("QS QH 8D 8C", all_fours="pass").throw("4 4").now == "2 3 roll"

    def test_a_mere_majority_of_fours_stays_even_then(self):
        assert trick("9S 9H 9D", all_fours="pass").throw("4 3 4").now == "0 2 roll"

    @pytest.mark.parametrize(
        ("rolls", "removed", "after_throw", "at_once"),
        [
            ("5 3", [], "0 add 1 2 3", "trick to 0"),
            ("2 5", [0], "1 add 0 2 3", "trick to 1"),
            ("2 3", [0], "2 3 roll", "trick to 1"),
        ],
    )
    def test_a_war_can_end_as_soon_as_one_seat_is_left(self, rolls, removed, after_throw, at_once):
        for war_ends, outcome in ("after_throw", after_throw), ("at_once", at_once):
            position = trick("QS QH 8D 8C", war_ends=war_ends)
            assert position.throw(rolls).choose(*removed).now == outcome

    def test_threes_that_leave_together_empty_even_a_war_that_ends_at_once(self):
        position = trick("QS QH QD 8D 8S 2H", war_ends="at_once")
        assert position.throw("2 3 3").choose(0).now == "3 4 roll"
