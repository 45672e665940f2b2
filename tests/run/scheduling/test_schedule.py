import asyncio

from hypothesis import given
from hypothesis import strategies as st

from saffron.language.model import Location, Row, Scenario, Step
from saffron.project.selection import Selected
from saffron.run.scheduling.schedule import Job, run_all, shard_of, variants_of
from saffron.run.scheduling.worker_count import WorkerLimit

STEP = Step("When", "x", "x", "action", Location("a", 1))


def selected(number, *, feature="a", steps=1, rows=0):
    examples = tuple(Row(n + 1, {}, n) for n in range(rows))
    return Selected(
        Scenario(feature, f"S{number}", f"{feature}/{number}", number, number, (), (STEP,) * steps, rows=examples),
        examples,
    )


@given(st.lists(st.integers(1, 20), max_size=40), st.integers(1, 7), st.sampled_from(["scenario", "file"]))
def test_shards_hold_every_scenario_once_and_are_balanced(sizes, count, by):
    selection = [selected(n, feature=f"f{n // 3}", steps=size) for n, size in enumerate(sizes)]
    shards = [shard_of(selection, index, count, by) for index in range(1, count + 1)]
    assert sorted(each.scenario.line for shard in shards for each in shard) == list(range(len(sizes)))
    loads = [sum(len(each.scenario.steps) + 2 for each in shard) for shard in shards]
    assert max(loads) - min(loads) <= 22 * (3 if by == "file" else 1)
    if by == "file":
        files = [{each.scenario.feature for each in shard} for shard in shards]
        assert sum(map(len, files)) == len(set().union(*files))


async def test_workers_overlap_but_not_with_a_serial_scenario_or_an_outlines_first_row():
    running, company = set(), {}

    def job(each, alone=False):
        async def run(variant, worker):
            running.add(name := (each.scenario.name, variant.row.number if variant.row else 0))
            for _ in range(3):
                await asyncio.sleep(0)
                company.setdefault(name, set()).update(running - {name})
            running.remove(name)

        return Job(variants_of(each), run, alone)

    await run_all(
        [job(selected(0, rows=3)), job(selected(1), alone=True), job(selected(2)), job(selected(3))], WorkerLimit(3, 3)
    )
    assert len(company) == 6
    assert company["S1", 0] == set()
    assert company["S0", 1] == {("S2", 0), ("S3", 0)}
    assert ("S0", 3) in company["S0", 2]


def test_auto_can_come_down_to_one_scenario_for_each_core(monkeypatch):
    monkeypatch.setattr("saffron.run.scheduling.worker_count._cores", lambda: {0, 1})
    limit = WorkerLimit.of("auto", 100, app_per_worker=False)
    assert (limit.least, limit.most) == (2, 8)


async def test_more_scenarios_start_while_the_machine_idles_and_fewer_once_it_is_full():
    limit, running, done = WorkerLimit(3, 8), [], asyncio.Event()

    async def scenario():
        async with limit.slot():
            running.append(None)
            await done.wait()

    async def after(busy):
        await limit.adjust(busy)
        for _ in range(5):
            await asyncio.sleep(0)
        return len(running), limit.allowed

    tasks = [asyncio.create_task(scenario()) for _ in range(20)]
    assert [await after(busy) for busy in (0.95, 0.75, 0.1, 0.1)] == [(3, 3), (4, 4), (8, 8), (8, 8)]
    assert [(await after(busy))[1] for busy in (1, 1, 0.95, 1, 1, 1, 1)] == [8, 8, 8, 8, 8, 8, 7]
    done.set()
    await asyncio.gather(*tasks)
    assert await after(0.1) == (20, 7), "an idle machine with nothing to run says nothing about the best count"
