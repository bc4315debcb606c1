"""Problems that are answered by choosing, sorting, listing or explaining."""

import quizgen as q

BOXES = [3, 4, 5, 7, 9]
CANCELLED = q.Mistake("cancelled", "The two percentages are of different prices.")


# Choice. Options have short names, which students never see. Each paper shuffles the options.
def three_bags(draw):
    rates = draw.sample(range(80, 160, 10), 3)
    return {"bags": [[kg, kg * rate] for kg, rate in zip([2, 3, 5], rates, strict=True)]}


@q.problem(q.Tier.EASY, three_bags, minutes=2)
def best_buy(bags: list[tuple[int, q.Rational]]):
    """Compare prices by the kilogram."""
    rates = {f"bag-{kg}": cents / kg for kg, cents in bags}
    return q.Question(
        q.Choice(
            "cheapest",
            "Which bag of flour costs least per kilogram?",
            options={f"bag-{kg}": f"{kg} kg for {cents} cents" for kg, cents in bags},
            answer=min(rates, key=rates.get),
            solution="From the smallest bag up, a kilogram costs <<rates>> cents.",
        ),
        rates=list(rates.values()),  # A list prints as "a, b and c".
    )


# YesNo. TrueFalse is the same, but its options are "True" and "False".
def a_morning(draw):
    trays, each = draw.integer(3, 8), draw.integer(12, 19)
    return {"trays": trays, "each": each, "left": trays * each + draw.choice([-7, -4, 3, 6])}


@q.problem(q.Tier.VERY_EASY, a_morning, minutes=1)
def opening_time(trays: int, each: int, left: int):
    """Decide whether there is time."""
    return q.Question(
        "The oven holds one tray of croissants, which bakes in <<each>> minutes.",
        q.YesNo(
            "ready",
            "The shop opens in <<left>> minutes. Can <<trays>> trays be ready?",
            answer=trays * each <= left,
            solution=r"They take $<<trays>> \times <<each>> = <<trays * each>>$ minutes.",
        ),
    )


# ShortText. The answer lists the accepted spellings. A person marks any other spelling.
@q.problem(q.Tier.VERY_EASY, minutes=1)
def takings():
    """Name what is left after costs."""
    return q.Question(
        q.ShortText(
            "word",
            "What do we call the money that is left from sales after all costs are paid?",
            answer=["profit", "net profit", "net income"],
            mistakes={q.Mistake("revenue", "That is the money before costs are paid."): "revenue"},
        )
    )


# MultipleChoice. The answer names every right option.
def a_batch(draw):
    batch = draw.integer(24, 200)
    draw.require(sum(batch % size == 0 for size in BOXES) in (2, 3))
    return {"batch": batch}


@q.problem(q.Tier.VERY_EASY, a_batch, minutes=2)
def full_boxes(batch: int):
    """Find a number's factors."""
    fitting = [size for size in BOXES if batch % size == 0]
    return q.Question(
        q.MultipleChoice(
            "sizes",
            "You pack <<batch>> macarons in boxes of one size. Which leave none for you to eat?",
            options={f"box-{size}": f"Boxes of {size}" for size in BOXES},
            answer=[f"box-{size}" for size in fitting],
            shuffle=False,
            solution="Only <<fitting>> divide <<batch>> exactly.",
        ),
        for_key=locals(),
    )


# Matching. With reuse=True, several items can share an option.
def three_timers(draw):
    return {"times": draw.sample([6, 10, 12, 15, 20, 40, 45, 50], 3)}


@q.problem(q.Tier.VERY_EASY, three_timers, minutes=2)
def set_timers(times: list[int]):
    """Turn fractions of an hour into minutes."""
    return q.Question(
        q.Matching(
            "timers",
            "An old cookbook gives its times in hours. Match each to a timer.",
            # Text(...) takes its own values, which is useful in a loop.
            items={
                f"hours-{time}": q.Text("<<fraction(x)>> of an hour", x=q.Rational(time, 60))
                for time in times
            },
            options={f"timer-{time}": f"{time} minutes" for time in times},
            answer={f"hours-{time}": f"timer-{time}" for time in times},
            solution="Multiply each fraction by 60.",
        )
    )


# Ordering. The answer lists every option's name.
def three_cakes(draw):
    lemon, carrot, plum = draw.sample(range(550, 1000, 50), 3)
    return {"grams": {"lemon": lemon, "carrot": carrot, "plum": plum}}


@q.problem(q.Tier.VERY_EASY, three_cakes, minutes=2)
def heaviest_cake(grams: dict[str, q.Rational]):
    """Compare masses in different units."""
    return q.Question(
        q.Ordering(
            "order",
            "Put these cakes in order, from the lightest to the heaviest.",
            options={
                "lemon": "A lemon cake of <<grams.lemon>> g",
                "carrot": "A carrot cake of <<grams.carrot / 1000>> kg",
                "plum": "A plum cake of <<fraction(grams.plum / 1000)>> kg",
            },
            answer=sorted(grams, key=grams.get),
            solution="The carrot cake is <<grams.carrot>> g, and the plum cake <<grams.plum>> g.",
        )
    )


# TupleSet. The student lists every tuple that fits, in any order.
def an_order(draw):
    small, large = draw.choice([(3, 5), (4, 5), (3, 7)])
    return {"small": small, "large": large, "wanted": small * large + draw.integer(0, 20)}


@q.problem(q.Tier.VERY_EASY, an_order, minutes=3)
def exact_order(small: int, large: int, wanted: int):
    """List every way to make up an order."""
    counts = range(wanted + 1)
    return q.Question(
        "Doughnuts come in small boxes of <<small>> and large boxes of <<large>>.",
        q.TupleSet(
            "ways",
            "How many boxes of each size make exactly <<wanted>> doughnuts? Give every way.",
            fields=["small", "large"],
            answer=[(s, b) for s in counts for b in counts if s * small + b * large == wanted],
            solution="Try 0, 1, 2, … large boxes, and see whether <<small>> divides what is left.",
        ),
    )


# Written. The answer is a model answer. A person marks the part, using the rubric.
def a_sale(draw):
    return {"price": draw.integer(10, 30), "change": draw.choice([20, 50])}


@q.problem(q.Tier.VERY_EASY, a_sale, minutes=3)
def up_and_down(price: q.Rational, change: q.Rational):
    """Explain why a rise and an equal cut do not cancel."""
    raised = price * (1 + change / 100)
    final = raised * (1 - change / 100)
    return q.Question(
        "A €<<price>> tart goes up by <<change>>% on Monday, and down by <<change>>% on Friday.",
        q.Written(
            "why",
            "The baker says that it now costs €<<price>> again. Explain why that is wrong.",
            answer="Friday's cut is a share of €<<rounded(raised, 2)>>, so it is larger "
            "than Monday's rise. The tart now costs €<<rounded(final, 2)>>.",
            rubric=["Says that the cut is a share of a higher price.", "Says that it ends lower."],
            mistakes={CANCELLED: "Agrees with the baker."},
        ),
        for_key=locals(),
    )
