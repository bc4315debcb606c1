"""A problem whose every text is made of the characters that formats give a meaning to."""

import quizgen as q

SLIP = q.Mistake("slip", "Slip <<words>>")


@q.problem(q.Tier.EASY, minutes=1)
def text(words: str = r"a {b} ~c =d #e :f <g> &h; ]]> \nu \\ -> %5 Zoë Привет 試験"):
    """Awkward characters everywhere."""
    options = {"right": "=<<words>>", SLIP: "%50% <<words>>", "maths": r"$\frac{1}{2} < \{\nu\}$"}
    return q.Question(
        r"Stem <<words>> and $\nu = \frac{c}{\{2\}} < 3$.",
        q.Number("number", "Number <<words>>", answer=-3, mistakes={SLIP: 3}),
        q.Choice("choice", "Choice <<words>>", options=options, answer="right"),
        q.MultipleChoice("several", "Several", options=options, answer=["right", "maths"]),
        q.Matching(
            "match",
            "Match",
            items={"a": "First <<words>>", "b": "Second"},
            options={"x": "One <<words>>", "y": "Two"},
            answer={"a": "x", "b": "y"},
        ),
        q.Written("essay", "Essay <<words>>", answer="Model <<words>>", rubric=["Has <<words>>"]),
        lesson="Lesson <<words>>",
    )
