"""Tasks with several classes, listed from the commonest to the rarest."""

from quizgen import Scenario, Text


class Sorter(Scenario):
    model: str
    thing: str
    things: str
    classes: tuple[str, ...]

    def names(self, count: int) -> list[object]:
        """So many class names, or symbols if the story has too few."""
        if count <= len(self.classes):
            return list(self.classes[:count])
        return [Text("$C_<<i>>$", i=i) for i in range(1, count + 1)]


PLAIN = Sorter("plain", "a classifier", "example", "examples", ())
SORTERS = [
    Sorter("traffic", "a roadside camera", "vehicle", "vehicles", ("car", "van", "lorry", "bus")),
    Sorter(
        "birds", "a birdsong app", "recording", "recordings", ("robin", "wren", "owl", "cuckoo")
    ),
    Sorter("waste", "a recycling robot", "item", "items", ("paper", "plastic", "glass", "metal")),
    Sorter("land", "a satellite mapper", "tile", "tiles", ("farmland", "forest", "town", "marsh")),
    Sorter(
        "news", "a news tagger", "article", "articles", ("politics", "sport", "arts", "science")
    ),
    Sorter("trees", "a forestry drone", "tree", "trees", ("pine", "birch", "oak", "yew")),
    Sorter("fish", "a trawler's camera", "fish", "fish", ("haddock", "cod", "plaice", "turbot")),
    Sorter(
        "tickets",
        "a help desk's router",
        "message",
        "messages",
        ("delivery", "billing", "repair", "legal"),
    ),
    Sorter(
        "activity",
        "a fitness tracker",
        "workout",
        "workouts",
        ("walking", "running", "cycling", "rowing"),
    ),
    Sorter(
        "rocks",
        "a drill-core scanner",
        "sample",
        "samples",
        ("shale", "sandstone", "granite", "basalt"),
    ),
]

SETTING = "<<cap(story.model)>> sorts <<story.things>> into <<len(names)>> classes"
