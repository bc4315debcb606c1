"""Times drawing and posing each bundled problem through the library, rejected draws included."""

import time
from statistics import mean

import quizgen

WARM_UP, DRAWS = 20, 200


def milliseconds(problem):
    for seed in range(WARM_UP):
        quizgen.show(problem, seed=-1 - seed)
    start = time.process_time()
    for seed in range(DRAWS):
        quizgen.show(problem, seed=seed)
    return (time.process_time() - start) / DRAWS * 1000


times = {problem: milliseconds(problem) for problem in quizgen.list_problems()}
drawn = [time for problem, time in times.items() if problem.draw]
print(f"Mean of all {len(times)} problems: {mean(times.values()):.2f} ms a question")
print(f"Mean of the {len(drawn)} that draw: {mean(drawn):.2f} ms a question. The slowest:")
for problem in sorted(times, key=times.get, reverse=True)[:10]:
    print(f"  {problem.id}: {times[problem]:.2f} ms")
