"""Hands made up for these tests, in each site's own wording."""

from decimal import Decimal

from tests.history.hands import replayed, through

# Cleo has a side pot against Ada, and Bruno the main pot.
CASH = """\
PokerStars Hand #250000000001:  Hold'em No Limit ($5/$10 USD) - 2024/05/03 20:15:07 ET
Table 'Vesta II' 6-max Seat #1 is the button
Seat 1: Ada ($1000.50 in chips)
Seat 2: Bruno ($100 in chips)
Seat 4: Cleo ($1200 in chips)
Seat 6: Dov ($800 in chips)
Bruno: posts small blind $5
Cleo: posts big blind $10
*** HOLE CARDS ***
Dealt to Ada [Qs Qh]
Dov: folds
Ada: raises $20 to $30
Bruno: raises $70 to $100 and is all-in
Cleo: calls $90
Ada: calls $70
*** FLOP *** [2c 7d 9h]
Cleo: bets $1100 and is all-in
Ada: calls $900.50 and is all-in
Uncalled bet ($199.50) returned to Cleo
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [3s]
*** SHOW DOWN ***
Cleo: shows [Kd Kc] (a pair of Kings)
Ada: shows [Qs Qh] (a pair of Queens)
Cleo collected $1799 from side pot
Bruno: shows [Ad Ah] (a pair of Aces)
Bruno collected $299 from main pot
*** SUMMARY ***
Total pot $2101 Main pot $299. Side pot $1799. | Rake $3
Board [2c 7d 9h Js 3s]
Seat 1: Ada (button) showed [Qs Qh] and lost with a pair of Queens
Seat 2: Bruno (small blind) showed [Ad Ah] and won ($299) with a pair of Aces
Seat 4: Cleo (big blind) showed [Kd Kc] and won ($1799) with a pair of Kings
Seat 6: Dov folded before Flop (didn't bet)
"""

TOURNAMENT = """\
PokerStars Hand #250000000002: Tournament #3700000001, $10+$1 USD Hold'em No Limit - \
Level XIV (100/200) - 2024/01/13 9:05:00 ET
Table '3700000001 4' 9-max Seat #3 is the button
Seat 3: Ada (5000 in chips)
Seat 5: Bruno (4000 in chips)
Seat 8: Cleo (3000 in chips)
Ada: posts the ante 25
Bruno: posts the ante 25
Cleo: posts the ante 25
Bruno: posts small blind 100
Cleo: posts big blind 200
*** HOLE CARDS ***
Dealt to Cleo [7c 2d]
Ada: folds
Bruno: raises 400 to 600
Cleo: folds
Uncalled bet (400) returned to Bruno
Bruno collected 475 from pot
Bruno: doesn't show hand
*** SUMMARY ***
Total pot 475 | Rake 0
Seat 3: Ada (button) folded before Flop (didn't bet)
Seat 5: Bruno (small blind) collected (475)
Seat 8: Cleo (big blind) folded before Flop
"""

RUN_TWICE = """\
PokerStars Hand #250000000003:  Omaha Hi/Lo Pot Limit (€1/€2 - €6 Cap -  EUR) - \
2024/05/03 20:15:07 ET
Table 'Juno' 2-max Seat #1 is the button
Seat 1: Ada (€50 in chips)
Seat 2: Bruno (€80 in chips)
Ada: posts small blind €1
Bruno: posts big blind €2
*** HOLE CARDS ***
Dealt to Ada [As 2s Td Tc]
Ada: calls €1
Bruno: checks
*** FLOP *** [Kh 7d 8c]
Bruno: bets €4 and has reached the €6 cap
Ada: calls €4 and has reached the €6 cap
*** FIRST TURN *** [Kh 7d 8c] [3h]
*** FIRST RIVER *** [Kh 7d 8c 3h] [Jd]
*** SECOND TURN *** [Kh 7d 8c] [Qs]
*** SECOND RIVER *** [Kh 7d 8c Qs] [Qc]
*** FIRST SHOW DOWN ***
Bruno: shows [Ks Kd 4c 4d] (HI: three of a kind, Kings)
Ada: shows [As 2s Td Tc] (HI: a pair of Tens; LO: 8,7,3,2,A)
Bruno collected €3 from pot
Ada collected €3 from pot
*** SECOND SHOW DOWN ***
Bruno: shows [Ks Kd 4c 4d] (HI: a full house, Kings full of Queens)
Ada: shows [As 2s Td Tc] (HI: two pair, Queens and Tens)
Bruno collected €6 from pot
No low hand qualified
*** SUMMARY ***
Total pot €12 | Rake €0
Hand was run twice
FIRST Board [Kh 7d 8c 3h Jd]
SECOND Board [Kh 7d 8c Qs Qc]
Seat 1: Ada (button) (small blind) showed [As 2s Td Tc] and won (€3) with HI: a pair of Tens; \
LO: 8,7,3,2,A, and lost with HI: two pair, Queens and Tens
Seat 2: Bruno (big blind) showed [Ks Kd 4c 4d] and won (€3) with HI: three of a kind, Kings, \
and won (€6) with HI: a full house, Kings full of Queens
"""

GGPOKER = """\
Poker Hand #RC1000000001: Hold'em No Limit ($0.05/$0.1) - 2025/09/11 05:33:30
Table 'RushAndCash1' 6-max Seat #1 is the button
Seat 1: 1a2b ($10 in chips)
Seat 2: Hero ($4.5 in chips)
Seat 3: 3c4d ($12.3 in chips)
Hero: posts small blind $0.05
3c4d: posts big blind $0.1
1a2b: straddle $0.2
*** HOLE CARDS ***
Dealt to 1a2b
Dealt to Hero [Ac Ad]
Dealt to 3c4d
Hero: raises $4.3 to $4.5 and is all-in
3c4d: folds
1a2b: calls $4.3
Hero: shows [Ac Ad]
1a2b: shows [Kc Kd]
*** FLOP *** [2c 7d 9h]
Hero: Chooses to EV Cashout
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [3s]
Hero: Pays Cashout Risk ($0.8)
*** SHOWDOWN ***
Hero collected $8.6 from pot
*** SUMMARY ***
Total pot $9.1 | Rake $0.4 | Jackpot $0.1 | Bingo $0 | Fortune $0 | Tax $0
Board [2c 7d 9h Js 3s]
Seat 1: 1a2b (button) showed [Kc Kd] and lost with a pair of Kings
Seat 2: Hero (small blind) showed [Ac Ad] and won ($8.6) with a pair of Aces, Cashout Risk ($0.8)
Seat 3: 3c4d (big blind) folded before Flop
"""

# Bruno's open pair lets him bet big on fourth street.
STUD = """\
PokerStars Hand #250000000004:  HORSE (7 Card Stud Limit, $2/$4 USD) - 2024/05/03 20:15:07 ET
Table 'Ceres' 8-max
Seat 2: Ada ($50 in chips)
Seat 5: Bruno ($50 in chips)
Seat 7: Cleo ($50 in chips)
Ada: posts the ante $0.25
Bruno: posts the ante $0.25
Cleo: posts the ante $0.25
*** 3rd STREET ***
Dealt to Ada [As Ah 4d]
Dealt to Bruno [9c]
Dealt to Cleo [2h]
Cleo: brings in for $0.75
Ada: raises $1.25 to $2
Bruno: calls $2
Cleo: folds
*** 4th STREET ***
Dealt to Ada [As Ah 4d] [Jc]
Dealt to Bruno [9c] [9d]
Pair on board - a double bet is allowed
Bruno: bets $4
Ada: calls $4
*** 5th STREET ***
Dealt to Ada [As Ah 4d Jc] [4s]
Dealt to Bruno [9c 9d] [3c]
Bruno: checks
Ada: checks
*** 6th STREET ***
Dealt to Ada [As Ah 4d Jc 4s] [8h]
Dealt to Bruno [9c 9d 3c] [Kd]
Bruno: checks
Ada: checks
*** RIVER ***
Dealt to Ada [As Ah 4d Jc 4s 8h] [6s]
Bruno: checks
Ada: bets $4
Bruno: calls $4
*** SHOW DOWN ***
Ada: shows [As Ah 4d Jc 4s 8h 6s] (two pair, Aces and Fours)
Bruno: mucks hand
Ada collected $21 from pot
*** SUMMARY ***
Total pot $21.50 | Rake $0.50
Seat 2: Ada showed [As Ah 4d Jc 4s 8h 6s] and won ($21) with two pair, Aces and Fours
Seat 5: Bruno mucked [Qs 7h 9c 9d 3c Kd 2s]
Seat 7: Cleo folded on the 3rd Street
"""

DRAW = """\
PokerStars Hand #250000000005:  Single Draw 2-7 Lowball No Limit (10/20) - 2024/05/03 20:15:07 ET
Table 'Pallas' 7-max (Play Money) Seat #2 is the button
Seat 1: Ada (500 in chips)
Seat 2: Bruno (500 in chips)
Bruno: posts small blind 10
Ada: posts big blind 20
*** DEALING HANDS ***
Dealt to Ada [2c 3d 5h 7s Kd]
Bruno: raises 40 to 60
Ada: calls 40
Ada: discards 1 card [Kd]
Dealt to Ada [2c 3d 5h 7s] [8c]
Bruno: stands pat
Ada: bets 100
Bruno: calls 100
*** SHOW DOWN ***
Ada: shows [2c 3d 5h 7s 8c] (Lo: 8,7,5,3,2)
Bruno: shows [9s 6d 4c 3h 2d] (Lo: 9,6,4,3,2)
Ada collected 320 from pot
*** SUMMARY ***
Total pot 320 | Rake 0
"""

# Ada downloaded this, which only her showing in the second hand proves.
POKERNOW = """\
The player "Ada @ a1" joined the game with a stack of 1000.
-- starting hand #1  (No Limit Texas Hold'em) (dealer: "Ada @ a1") --
Player stacks: #1 "Ada @ a1" (1000) | #4 "Bruno @ b2" (1000) | #9 "Cleo @ c3" (500)
Your hand is 10♣, 2♦
"Bruno @ b2" posts a small blind of 10
"Cleo @ c3" posts a big blind of 20
"Ada @ a1" folds
"Bruno @ b2" raises to 60
"Cleo @ c3" calls 60
Flop:  [2♣, 7♦, 9♥]
"Bruno @ b2" bets 100
"Cleo @ c3" folds
Uncalled bet of 100 returned to "Bruno @ b2"
"Bruno @ b2" collected 120 from pot
-- ending hand #1 --
Undealt cards: 2♣, 7♦, 9♥ [J♠, 3♠]
-- starting hand #2 (id: k3x9)  No Limit Texas Hold'em (dealer: "Bruno @ b2") --
Player stacks: #1 "Ada @ a1" (1000) | #4 "Bruno @ b2" (1060) | #9 "Cleo @ c3" (440)
Your hand is A♠, A♥
"Cleo @ c3" posts a small blind of 10
"Ada @ a1" posts a big blind of 20
"Bruno @ b2" folds
"Cleo @ c3" raises to 440 and go all in
"Ada @ a1" calls 440
"Ada @ a1" shows a A♠, A♥.
"Cleo @ c3" shows a K♠, K♥.
Flop:  [2♣, 7♦, 9♥]
Turn: 2♣, 7♦, 9♥ [J♠]
River: 2♣, 7♦, 9♥, J♠ [3♠]
"Ada @ a1" collected 880 from pot with Pair, A's (combination: A♠, A♥, J♠, 9♥, 7♦)
-- ending hand #2 --
The player "Cleo @ c3" quits the game with a stack of 0.
"""


def record_in(text):
    """A text's only hand, which must also survive our own format, whoever's view is kept."""
    (result,) = replayed(text)
    assert result.error is None
    for record in (result.record, *map(result.record.seen_by, (None, 0))):
        assert through("json", record) == record
    return result.record


def error_in(text):
    (result,) = replayed(text)
    assert result.record is None
    return result.error


def changed(text, *swaps):
    """With each old piece, which must be there, replaced by the new one after it."""
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def results(record):
    """Each seat's win or loss in money, to compare with `money`."""
    return [record.money(payoff) for payoff in record.payoffs]


def money(text):
    return [Decimal(word) for word in text.split()]
