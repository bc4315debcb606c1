"""Prints the catalogue page. `make catalogue` writes it to docs/reference/catalogue.md."""

from itertools import groupby

import quizgen

print("# Catalogue\n")
print("The bundled machine-learning bank, as listed by `make catalogue`. Parameters in brackets")
print("have defaults. † marks the tag `extension`: it states a result from beyond the course.")
for family, problems in groupby(quizgen.list_problems(), lambda problem: problem.family):
    print(f"\n## {family}\n")
    print("| Id | Tier | Minutes | What it asks | Parameters |\n|---|---|---|---|---|")
    for one in problems:
        names = ", ".join(f"[`{n}`]" if n in one.defaults else f"`{n}`" for n in one.types)
        title = one.title + " †" * ("extension" in one.tags)
        print(f"| `{one.id}` | {one.tier.label} | {one.minutes} | {title} | {names} |")
