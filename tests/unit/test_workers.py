import contextlib
import os
import time

import psutil
import pytest

from dupcrawl.workers.memory import make_room
from dupcrawl.workers.pool import WorkerPool
from dupcrawl.workers.process import Call, Worker, WorkerDied

pytestmark = pytest.mark.usefixtures("unforked_workers")


def double_or_die(number):
    if number == 13:
        os._exit(9)
    return number * 2


def spin():
    while True:
        pass


def spend(seconds, steps):
    for _ in range(steps):
        until = time.process_time() + seconds
        while time.process_time() < until:
            pass
        yield
    return steps


def note_steps(file, name):
    for step in "12":
        with file.open("a") as notes:
            notes.write(f"{name}{step} ")
        yield
    return name.upper() if name != "b" else 1 / 0


@pytest.fixture
def pool():
    workers = WorkerPool(2)
    yield workers
    workers.close()


def test_a_death_costs_only_the_call_that_caused_it(pool):
    futures = [pool.submit(double_or_die, number, timeout=30) for number in range(40)]
    assert isinstance(futures.pop(13).exception(), WorkerDied)
    assert [future.result() for future in futures] == [number * 2 for number in range(40) if number != 13]


def test_a_call_that_hangs_is_ended(pool):
    with pytest.raises(WorkerDied, match="too long"):
        pool.submit(spin, timeout=0.5).result()
    assert pool.submit(abs, -1).result() == 1


def test_calls_that_travel_together_take_their_steps_in_turns(tmp_path):
    worker, notes = Worker(), tmp_path / "steps"
    first, second, third = worker.run([Call(note_steps, (notes, name)) for name in "abc"])
    worker.stop()
    assert notes.read_text().split() == ["a1", "b1", "c1", "a2", "b2", "c2"]
    assert (first.value, type(second.error), third.value) == ("A", ZeroDivisionError, "C")


def test_a_calls_time_limit_counts_all_of_its_own_steps_and_no_others():
    worker = Worker()
    assert [reply.value for reply in worker.run([Call(spend, (0, 3), 0.2), Call(spend, (0.3, 2), 30)])] == [3, 2]
    with pytest.raises(WorkerDied, match="too long"):
        worker.run([Call(spend, (0.05, 200), 0.2)])


def test_map_keeps_the_order_and_passes_errors_on(pool):
    assert list(pool.map(abs, ((-number,) for number in range(100)))) == list(range(100))
    with pytest.raises(ZeroDivisionError):
        list(pool.map(divmod, [(1, 0)]))


def test_only_a_large_site_gets_new_workers_between_its_stages():
    with contextlib.closing(WorkerPool(1)) as pool:
        before = pool.submit(os.getpid).result()
        make_room(pool, 3000)
        assert pool.submit(os.getpid).result() == before
        make_room(pool, 100_000)
        assert not psutil.pid_exists(before) and pool.submit(os.getpid).result() != before
