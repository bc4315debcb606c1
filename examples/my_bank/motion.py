"""An example of your own family. Try: quizgen show motion/mean-speed --bank examples/my_bank"""

from quizgen import (
    Draw,
    Mistake,
    Number,
    Parameters,
    Positive,
    Question,
    Scenario,
    Step,
    Tier,
    problem,
)

PLAIN_MEAN = Mistake("plain-mean", "The slower leg lasts longer, so it counts for more.")


class Trip(Scenario):
    who: str
    speeds: tuple[int, int]


PLAIN = Trip("plain", "a traveller", (1, 100))
TRIPS = [Trip("bicycle", "a cyclist", (12, 30)), Trip("ferry", "a ferry", (20, 45))]


def round_trip(draw: Draw) -> Parameters:
    trip = draw.choice(TRIPS)
    out, back = draw.integers(2, *trip.speeds)
    draw.require(abs(out - back) >= 5)
    return {"distance": draw.integer(20, 60, step=5), "out": out, "back": back, "trip": trip}


@problem(Tier.EASY, round_trip, minutes=3)
def mean_speed(distance: Positive, out: Positive, back: Positive, trip: Trip = PLAIN) -> Question:
    """Find the mean speed of a round trip."""
    return Question(
        "<<cap(trip.who)>> goes <<distance>> km at <<out>> km/h, and returns at <<back>> km/h.",
        Step("hours", distance / out + distance / back, decimals=3),
        Number(
            "speed",
            "What is the mean speed of the whole trip?",
            answer=lambda hours: 2 * distance / hours,
            decimals=1,
            keep=3,  # Hours to 1 decimal place would throw the speed far off.
            by_hand=lambda leg: 2 * distance / (leg(distance / out) + leg(distance / back)),
            unit="km/h",
            mistakes={PLAIN_MEAN: (out + back) / 2},
            solution=[
                r"$$t = \frac{<<distance>>}{<<out>>} + \frac{<<distance>>}{<<back>>} = <<hours>>$$",
                r"$$v = \frac{2 \times <<distance>>}{<<hours>>} = <<speed>>$$",
            ],
        ),
        lesson="A mean speed is total distance over total time.",
    )
