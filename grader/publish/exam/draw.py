"""Choose an exam's problems, and equally hard numbers for each of its versions."""

from collections import Counter
from random import Random
from statistics import median

from grader.model.errors import CourseError
from grader.publish.exam.plan import Plan, by_lecture
from helpers.pencil.generator import VERSIONS_SHOWN, Generator
from helpers.pencil.problem import Problem

# The rest of an exam's time is for reading it and for checking the answers.
SHARE_FILLED = 0.75
CANDIDATES, KEPT = 60, 24


def problems_for(plan: Plan, secret: str) -> list[Generator]:
    """The plan's own, or else one from each lecture in turn, while time lasts."""
    if plan.problems:
        return list(plan.problems)
    rng, lectures = Random(f"{secret} {plan.name}"), by_lecture()
    offered = ((n, each) for n in plan.lectures for each in lectures[n] if each.place != "optional")
    stock = [(lecture, each) for lecture, each in offered if each not in plan.leave_out]
    set_before = problems_for(plan.follows, secret) if plan.follows else []
    left, chosen = rng.sample(stock, len(stock)), []
    minutes = SHARE_FILLED * plan.minutes
    topics: Counter[int] = Counter()
    kinds: Counter[str] = Counter()

    def rank(lecture: int, each: Generator) -> tuple[int, ...]:
        return each in set_before, topics[lecture], each.place != "core", kinds[each.kind]

    while left := [(lecture, each) for lecture, each in left if each.minutes <= minutes]:
        lecture, best = min(left, key=lambda pair: rank(*pair))
        left.remove((lecture, best))
        chosen.append(best)
        topics[lecture] += 1
        kinds[best.kind] += 1
        minutes -= best.minutes
    if not chosen:
        raise CourseError(f"No problem that is left fits {plan.name}'s {plan.minutes} minutes.")
    return [each for _, each in stock if each in chosen]


def effort(problem: Problem) -> int:
    """How much arithmetic a version takes: the digits and minus signs in its worked solution."""
    working = "".join(step.text for part in problem.parts for step in part.steps)
    return sum(character in "-0123456789" for character in working)


def versions_of(generator: Generator, seed: str, count: int) -> list[Problem]:
    """Versions of about the usual effort, sharing few answers. Asking for more keeps the first."""
    # A workshop shows these to everyone, with their solutions.
    public = {str(generator(shown).given) for shown in range(VERSIONS_SHOWN)}
    drawn = (generator(f"{seed} {number}") for number in range(CANDIDATES))
    unseen = list({str(p.given): p for p in drawn if str(p.given) not in public}.values())
    usual = median(map(effort, unseen))
    pool = sorted(unseen, key=lambda problem: abs(effort(problem) - usual))[:KEPT]
    if len(pool) < count:
        raise CourseError(f"{generator.name} has too few versions. Leave it out, or ask for fewer.")
    chosen: list[Problem] = []
    used: Counter[tuple[int, str]] = Counter()
    for _ in range(count):
        chosen.append(min(pool, key=lambda problem: sum(used[each] for each in _answers(problem))))
        pool.remove(chosen[-1])
        used.update(_answers(chosen[-1]))
    return chosen


def _answers(problem: Problem) -> list[tuple[int, str]]:
    return [(place, blank.answer) for place, blank in enumerate(problem.blanks)]
