import pytest

from pokernight.arena.results import rate, share, students_t


@pytest.mark.parametrize(
    ("freedom", "published"), [(1, 12.706), (5, 2.571), (9, 2.262), (30, 2.042), (1000, 1.962)]
)
def test_students_t_matches_the_tables(freedom, published):
    assert students_t(freedom) == pytest.approx(published, abs=0.001)


def test_equal_rounds_give_the_textbook_interval():
    # The means are 1, 2 and 3, whose standard deviation is 1.
    assert rate([10, 20, 30], [10, 10, 10]) == pytest.approx((2, 4.303 / 3**0.5), abs=0.001)


def test_a_steady_rate_has_no_margin_however_long_the_rounds():
    assert rate([6, 9], [2, 3]) == (3, 0)


@pytest.mark.parametrize(
    ("wins", "tries", "published"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_wilsons_interval_matches_newcombes_examples(wins, tries, published):
    assert share(wins, tries) == pytest.approx(published, abs=0.0001)
