"""Symbolic answers. Try: quizgen show calculus/chain-rule --bank examples/other_subjects"""

from sympy import Abs, Symbol, cos, exp, log, sin

from quizgen import Draw, Expression, Mistake, Number, Parameters, Question, Tier, problem

x, y = Symbol("x"), Symbol("y")

NO_INNER = Mistake("no-inner", "The chain rule multiplies by the derivative of the inside.")
INNER_INSIDE = Mistake("inner-inside", "The inside stays as it is, and its derivative multiplies.")
WRONG_SIGN = Mistake("wrong-sign", r"The derivative of $\sin$ is $\cos$, with no change of sign.")
MULTIPLIED = Mistake(
    "multiplied", "Integrating $e^{kx}$ divides by $k$. Differentiating multiplies."
)
NOT_DIVIDED = Mistake("not-divided", "Differentiate your answer: a factor $k$ is left over.")
NO_BARS = Mistake("no-bars", r"$\ln x$ has no value where $x < 0$, but the integrand has.")
ONE_FACTOR = Mistake("one-factor", "Both factors hold $x$, so the product rule applies.")
WRONG_INNER = Mistake("wrong-inner", "With $y$ fixed, the derivative of $kxy$ is $ky$.")
OTHER_VARIABLE = Mistake("other-variable", "That holds $x$ fixed, and lets $y$ vary.")


def sine_of_a_power(draw: Draw) -> Parameters:
    return {"a": draw.integer(2, 9), "b": draw.integer(2, 9), "n": draw.integer(2, 5)}


@problem(Tier.EASY, sine_of_a_power, minutes=4)
def chain_rule(a: int, b: int, n: int) -> Question:
    """Differentiate the sine of a power, and evaluate the derivative."""
    inner = b * x**n
    return Question(
        "Let $f(x) = <<f>>$, with angles in radians.",
        Expression(
            "derivative",
            "Differentiate $f$.",
            answer=(a * sin(inner)).diff(x),
            variables=[x],
            label="$f'(x)$",
            # With two or more mistakes, an LMS can ask it as multiple choice.
            mistakes={
                NO_INNER: a * cos(inner),
                INNER_INSIDE: a * cos(inner.diff(x)),
                WRONG_SIGN: -a * inner.diff(x) * cos(inner),
            },
            solution=[
                "The inside is $u = <<inner>>$, so $u' = <<inner.diff(x)>>$.",
                r"$$f'(x) = <<a>> \cos(u) \, u' = <<derivative>>$$",
            ],
            weight=2,
        ),
        Number(
            "slope",
            "What is the slope of the graph of $f$ at $x = 1$?",
            answer=lambda derivative: derivative.subs(x, 1),
            figures=3,
            solution="$$f'(1) = <<slope.exact>> = <<slope>>$$",
        ),
        f=a * sin(inner),
        x=x,
        for_key=locals(),
    )


def two_terms(draw: Draw) -> Parameters:
    return {"a": draw.integer(2, 9), "k": draw.integer(2, 6), "b": draw.integer(2, 9)}


@problem(Tier.EASY, two_terms, minutes=3)
def antiderivative(a: int, k: int, b: int) -> Question:
    """Integrate an exponential and a reciprocal."""
    growth, logarithm = a * exp(k * x), b * log(Abs(x))
    return Question(
        Expression(
            "integral",
            r"For $x \ne 0$, find $$\int \left(<<growth>> + \frac{<<b>>}{x}\right) dx.$$",
            answer=growth / k + logarithm,
            variables=[x],
            up_to_constant=True,
            mistakes={
                MULTIPLIED: growth * k + logarithm,
                NOT_DIVIDED: growth + logarithm,
                # Negative x is tested too. With domain={x: (0, None)}, this would be right.
                NO_BARS: growth / k + b * log(x),
            },
            solution=[
                r"$e^{kx}$ integrates to $e^{kx}/k$, and $1/x$ to $\ln|x|$.",
                "Term by term, that gives $<<integral>> + C$.",
            ],
        ),
        lesson="Check an antiderivative by differentiating it.",
        growth=growth,
    )


def power_and_exponential(draw: Draw) -> Parameters:
    return {"a": draw.integer(2, 9), "n": draw.integer(2, 6), "k": draw.integer(2, 7)}


@problem(Tier.MODERATE, power_and_exponential, minutes=4)
def partial_derivative(a: int, n: int, k: int) -> Question:
    """Differentiate a product in one of its two variables."""
    power, growth = a * x**n, exp(k * x * y)
    return Question(
        "Let $f(x, y) = <<power * growth>>$.",
        Expression(
            "partial",
            "Differentiate $f$ with respect to $x$.",
            answer=(power * growth).diff(x),
            variables=[x, y],
            label=r"$\partial f / \partial x$",
            mistakes={
                ONE_FACTOR: power.diff(x) * growth,
                NO_INNER: power.diff(x) * growth + power * growth,
                WRONG_INNER: power.diff(x) * growth + power * k * (x + y) * growth,
                OTHER_VARIABLE: (power * growth).diff(y),
            },
            solution=[
                "Hold $y$ fixed, and use the product rule on $<<power>>$ and $<<growth>>$.",
                r"$$\frac{\partial f}{\partial x} = <<partial>>$$",
            ],
        ),
        power=power,
        growth=growth,
    )
