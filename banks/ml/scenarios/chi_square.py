"""Two-class tasks with categorical features."""

from collections.abc import Sequence
from typing import NamedTuple

from quizgen import Scenario


class Feature(NamedTuple):
    name: str
    values: Sequence[str]


class Story(Scenario):
    items: str
    target: str
    classes: tuple[str, ...]
    features: dict[str, str]
    """Each feature's values, between commas. Two have two values, one three and one four.

    Of two values, the first is the one more likely to go with the first class.
    """

    def class_names(self, count: int) -> Sequence[str]:
        if count == len(self.classes):
            return self.classes
        return [f"class {number + 1}" for number in range(count)]

    def features_with(self, *sizes: int) -> list[Feature]:
        """A different feature for each number of values, or a plain one where none fits."""
        left = [Feature(name, values.split(", ")) for name, values in self.features.items()]
        found = []
        for letter, size in zip("PQR", sizes, strict=False):
            plain = Feature(letter, [f"{letter.lower()}{number + 1}" for number in range(size)])
            feature = next((one for one in left if len(one.values) == size), plain)
            left = [one for one in left if one is not feature]
            found.append(feature)
        return found


PLAIN = Story("plain", "examples", "the class of an example", (), {})
STORIES = [
    Story(
        "email",
        "emails",
        "whether an email is spam",
        ("spam", "genuine"),
        {
            "sender": "unknown, known",
            "format": "HTML, plain text",
            "length": "short, medium, long",
            "time sent": "morning, afternoon, evening, night",
        },
    ),
    Story(
        "gym",
        "gym members",
        "whether a gym member will leave",
        ("left", "stayed"),
        {
            "contract": "monthly, yearly",
            "sign-up": "online, in person",
            "usual visit": "morning, midday, evening",
            "branch": "north, south, east, west",
        },
    ),
    Story(
        "seeds",
        "seeds",
        "whether a seed will sprout",
        ("sprouted", "failed"),
        {
            "preparation": "soaked, dry",
            "position": "sun, shade",
            "soil": "clay, loam, sand",
            "month sown": "March, April, May, June",
        },
    ),
    Story(
        "parcels",
        "parcels",
        "whether a parcel will arrive late",
        ("late", "on time"),
        {
            "destination": "rural, urban",
            "service": "standard, express",
            "size": "small, medium, large",
            "season": "spring, summer, autumn, winter",
        },
    ),
    Story(
        "clinic",
        "appointments",
        "whether a patient will miss an appointment",
        ("missed", "attended"),
        {
            "reminder": "letter, text",
            "visit": "first, follow-up",
            "journey": "short, medium, long",
            "clinic": "dental, eye, skin, hearing",
        },
    ),
    Story(
        "castings",
        "castings",
        "whether a metal casting will crack",
        ("cracked", "sound"),
        {
            "cooling": "fast, slow",
            "shift": "night, day",
            "mould": "sand, steel, ceramic",
            "alloy": "brass, bronze, iron, zinc",
        },
    ),
    Story(
        "loans",
        "loans",
        "whether a loan will be repaid",
        ("unpaid", "repaid"),
        {
            "housing": "rented, owned",
            "applicant": "single, joint",
            "term": "short, medium, long",
            "purpose": "car, home, study, travel",
        },
    ),
    Story(
        "nest-boxes",
        "nest boxes",
        "whether birds will use a nest box",
        ("used", "empty"),
        {
            "entrance": "narrow, wide",
            "material": "wood, concrete",
            "habitat": "garden, hedge, forest",
            "aspect": "north, south, east, west",
        },
    ),
    Story(
        "orders",
        "orders",
        "whether an online order will be returned",
        ("returned", "kept"),
        {
            "price": "reduced, full",
            "customer": "new, regular",
            "device": "phone, tablet, laptop",
            "department": "coats, shoes, shirts, bags",
        },
    ),
    Story(
        "course",
        "learners",
        "whether a learner will finish an online course",
        ("finished", "withdrew"),
        {
            "plan": "paid, free",
            "pace": "timetabled, flexible",
            "level": "basic, middle, advanced",
            "subject": "art, coding, history, maths",
        },
    ),
]
