"""Units, significant figures, and an image."""

import math

from sympy import exp, pi, sqrt

from quizgen import (
    Draw,
    Image,
    Mistake,
    Number,
    Parameters,
    Positive,
    Question,
    Rational,
    Step,
    Tier,
    problem,
    quantity,
    require,
    significant,
)

G = Rational("6.67e-11")

NOT_SQUARED = Mistake("not-squared", "Gravity weakens with the square of the distance.")
KILOMETRES = Mistake("kilometres", "$G$ is in metres, so the radius must be too.")
ALL_IN_SERIES = Mistake("all-in-series", "The current divides between $R_2$ and $R_3$.")
NOT_INVERTED = Mistake("not-inverted", "The sum of the reciprocals must be inverted again.")
CHARGING = Mistake("charging", "That is the charge lost, not the charge left.")
FINAL_TEMPERATURE = Mistake("final-temperature", "Heat goes with the change in temperature.")


def a_planet(draw: Draw) -> Parameters:
    radius = draw.integer(2100, 9900, step=100)
    # A rocky planet's mass is proportional to the cube of its radius.
    mass = Rational(radius**3 * draw.integer(15, 24), 10**12)
    return {"mass": significant(mass, 3).value, "radius": radius}


@problem(Tier.MODERATE, a_planet, minutes=5)
def gravity(mass: Positive, radius: Positive) -> Question:
    """Find a planet's surface gravity, and the period of a low orbit."""
    kilograms, metres = mass * 10**24, radius * 1000
    return Question(
        "A planet has a mass of <<quantity(kilograms, 'kg')>> and a radius of "
        "<<quantity(radius, 'km')>>. Take $G = <<quantity(G, 'N m²/kg²')>>$.",
        Number(
            "g",
            "What is the acceleration due to gravity at its surface?",
            answer=G * kilograms / metres**2,
            figures=3,
            # Students may round the numerator and the denominator before they divide.
            by_hand=lambda term: term(G * kilograms) / term(metres**2),
            unit="m/s²",
            within=(0, None),
            mistakes={NOT_SQUARED: G * kilograms / metres, KILOMETRES: G * kilograms / radius**2},
            solution=r"$$g = \frac{GM}{r^2} = \frac{<<significant(G, 3)>> \times <<M>>}{<<r>>^2}"
            " = <<quantity(g, 'm/s²')>>$$",
        ),
        Number(
            "period",
            "How long does an orbit just above the surface take?",
            answer=lambda g: 2 * pi * sqrt(metres / g),
            figures=3,
            by_hand=lambda g, ratio, root: (
                math.tau * root(ratio(metres / g(G * kilograms / metres**2)) ** 0.5)
            ),
            unit="s",
            within=(0, None),
            solution=r"$$T = 2\pi \sqrt{\frac{r}{g}} = 2\pi \sqrt{\frac{<<r>>}{<<g>>}}"
            " = <<quantity(period, 's')>>$$",
        ),
        G=G,
        M=significant(kilograms, 3),
        r=significant(metres, 2),
        kilograms=kilograms,
    )


def three_resistors(draw: Draw) -> Parameters:
    resistors = draw.sample([100, 120, 150, 180, 220, 270, 330, 390, 470, 560, 680], 3)
    return {"volts": draw.choice([6, 9, 12, 24]), "resistors": resistors}


@problem(Tier.EASY, three_resistors, minutes=4)
def circuit(volts: Positive, resistors: tuple[Positive, Positive, Positive]) -> Question:
    """Read a circuit diagram, and find the current from the battery."""
    r1, r2, r3 = resistors
    return Question(
        "The battery gives <<quantity(volts, 'V')>>. The resistors are "
        "$R_1 = <<R1>>$, $R_2 = <<R2>>$ and $R_3 = <<R3>>$.",
        Image(
            "circuit.png",  # The path is relative to this file's folder.
            description="A wire runs from a battery through R1 and then forks. One branch holds "
            "R2 and the other R3. They join again, and return to the battery.",
            width=0.4,
        ),
        Step("pair", 1 / (1 / r2 + 1 / r3), figures=4),
        Number(
            "current",
            "What current does the battery supply?",
            answer=lambda pair: 1000 * volts / (r1 + pair),
            figures=3,
            by_hand=lambda inverse, pair, total: (
                1000 * volts / total(r1 + pair(1 / (inverse(1 / r2) + inverse(1 / r3))))
            ),
            label="$I$",
            unit="mA",
            within=(0, None),
            mistakes={
                ALL_IN_SERIES: 1000 * volts / (r1 + r2 + r3),
                NOT_INVERTED: 1000 * volts / (r1 + 1 / r2 + 1 / r3),
            },
            solution=[
                "$R_2$ and $R_3$ are in parallel, and the pair is in series with $R_1$.",
                r"$$R = \frac{<<R2>> \times <<R3>>}{<<R2>> + <<R3>>} = <<quantity(pair, 'Ω')>>$$",
                r"$$I = \frac{<<quantity(volts, 'V')>>}{<<R1>> + <<quantity(pair, 'Ω')>>}"
                " = <<quantity(current, 'mA')>>$$",
            ],
        ),
        R1=quantity(r1, "Ω"),
        R2=quantity(r2, "Ω"),
        R3=quantity(r3, "Ω"),
    )


def a_capacitor(draw: Draw) -> Parameters:
    return {
        "nanofarads": draw.choice([10, 15, 22, 33, 47, 68]),
        "volts": draw.integer(3, 24),
        "constants": draw.integer(2, 5),
    }


@problem(Tier.EASY, a_capacitor, minutes=3)
def discharge(nanofarads: Positive, volts: Positive, constants: Positive) -> Question:
    """Find the charge that is left on a capacitor."""
    full = nanofarads * volts / 10**9
    return Question(
        "A capacitor of <<quantity(nanofarads / 1000, 'µF')>> is charged to "
        "<<quantity(volts, 'V')>>, and then discharges through a resistor.",
        Number(
            "charge",
            "What charge is left after <<count(constants, 'time constant')>>?",
            answer=full * exp(-constants),
            figures=2,
            keep=3,
            by_hand=lambda start, decay: start(full) * decay(math.exp(-constants)),
            unit="C",
            within=(0, None),
            mistakes={CHARGING: full * (1 - exp(-constants))},
            solution=[
                "It starts with $Q_0 = CV = <<quantity(full, 'C')>>$.",
                r"$$Q = Q_0 \, e^{-<<constants>>} = <<quantity(charge, 'C')>>$$",
            ],
        ),
        for_key=locals(),
    )


def a_kettle(draw: Draw) -> Parameters:
    return {
        "mass": draw.decimal(0.5, 2, 0.05),
        "cold": draw.integer(8, 25),
        "hot": draw.integer(60, 95, step=5),
    }


@problem(Tier.VERY_EASY, a_kettle, minutes=2)
def heating(mass: Positive, cold: Rational, hot: Rational) -> Question:
    """Find the energy that warms some water."""
    require(hot > cold, "the water must get warmer")
    return Question(
        "A kettle warms <<quantity(mass, 'kg', 3)>> of water from <<quantity(cold, '°C')>> to "
        "<<quantity(hot, '°C')>>. Its specific heat capacity is <<quantity(4180, 'J/(kg K)')>>.",
        Number(
            "energy",
            "How much energy does the water gain?",
            answer=mass * 4180 * (hot - cold),
            figures=3,
            by_hand=lambda per_degree: per_degree(mass * 4180) * (hot - cold),
            unit="J",
            within=(0, None),
            mistakes={FINAL_TEMPERATURE: mass * 4180 * hot},
            solution=r"$$Q = mc\,\Delta T = <<mass>> \times 4180 \times (<<hot>> - <<cold>>)"
            r" = <<quantity(energy, 'J')>>$$",
        ),
    )
