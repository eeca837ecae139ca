import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import haggler
from haggler import InputError
from haggler.agents.lookup import resolve
from haggler.scenarios import assorted

AGENTS = ["boulware", "random", "tit-for-tat"]
TROUBLE = """
import os, random, time

class Dicey:
    def accepts(self, offer, view):
        return False
    def propose(self, view):
        print("thinking")
        return view.outcome_at(random.random())

class Raises(Dicey):
    def propose(self, view):
        raise KeyError("lost")

class Hangs(Dicey):
    def propose(self, view):
        while view.seat == 0:
            pass
        return super().propose(view)

class Dies(Dicey):
    def propose(self, view):
        os._exit(3)
"""


@pytest.fixture
def trouble(tmp_path):
    (tmp_path / "trouble.py").write_text(TROUBLE)
    return lambda name: f"{tmp_path / 'trouble.py'}:{name}"


def test_every_agent_plays_every_role_and_seat():
    sessions = haggler.tournament(["laptops", "festival"], AGENTS, rounds=10, repeats=2).sessions
    assert dict(sessions["scenario"].value_counts().rows()) == {
        "Office laptops": 9 * 2 * 2,
        "Summer festival": 27 * 3 * 2,
    }
    assert sessions.select("scenario", "repeat", "^agent_.$", "^party_.$").is_unique().all()
    assert sessions["seed"].is_unique().all()


def test_the_ranking_is_the_mean_over_scenarios_with_a_t_interval():
    from scipy import stats

    results = haggler.tournament([*assorted(6), "festival"], AGENTS, rounds=20)
    seats = pl.concat(
        results.sessions.select(
            "scenario", "welfare", agent=f"agent_{n}", advantage=f"advantage_{n}"
        )
        for n in (1, 2, 3)
    )
    for row in results.ranking.iter_rows(named=True):
        for measure in ("advantage", "welfare"):
            means = (
                seats.filter(agent=row["agent"])
                .group_by("scenario")
                .agg(pl.mean(measure))[measure]
                .to_numpy()
            )
            assert (row[f"{measure}_low"], row[f"{measure}_high"]) == pytest.approx(
                stats.ttest_1samp(means, 0).confidence_interval()
            )
    assert results.ranking["advantage"].is_sorted(descending=True)


def test_the_heat_map_weighs_scenarios_as_the_ranking_does():
    results = haggler.tournament(["laptops", "festival"], AGENTS, rounds=10)
    means = dict(results.matchups.group_by("agent").agg(pl.mean("advantage")).rows())
    assert means == pytest.approx(dict(results.ranking.select("agent", "advantage").rows()))


def test_it_says_which_agents_cannot_be_told_apart():
    ranking = haggler.tournament(assorted(12), ["boulware", "time(4)", "conceder"]).ranking
    assert dict(ranking.select("agent", "tied_with").rows()) == {
        "boulware": ["time(4)"],
        "time(4)": ["boulware"],
        "conceder": [],
    }


def test_any_row_replays_and_its_distances_are_right():
    results = haggler.tournament(["laptops", "festival"], AGENTS, rounds=15)
    for row in results.sessions.gather_every(5).iter_rows(named=True):
        replayed = results.replay(row["session"])
        analysis, point = replayed.scenario.analysis, replayed.scores[:, 0]
        assert (replayed.status, replayed.utilities[row["party_2"]]) == (
            row["status"],
            row["utility_2"],
        )
        assert row["frontier_distance"] == pytest.approx(
            ((analysis.utilities - point) ** 2).sum(axis=1).min() ** 0.5
        )
        assert row["nash_distance"] == pytest.approx(
            ((list(analysis.nash.utilities.values()) - point) ** 2).sum() ** 0.5
        )


def test_results_do_not_depend_on_where_they_run(cluster, trouble):
    for agents, repeats in ((AGENTS, 100), (["linear", trouble("Dicey")], 3)):
        setting = assorted(4), agents, 10, repeats
        alone = haggler.tournament(*setting, workers=1)
        with ThreadPoolExecutor(2) as threads:
            for place in (
                {"workers": 2},
                {"executor": threads},
                {"cluster": cluster.scheduler_address},
            ):
                elsewhere = haggler.tournament(*setting, **place)
                assert_frame_equal(elsewhere.sessions, alone.sessions, check_exact=True)
                assert_frame_equal(elsewhere.ranking, alone.ranking, check_exact=True)


def test_a_cluster_worker_killed_midway_loses_nothing(cluster):
    setting = assorted(4), AGENTS, 100, 1000
    victims = [next(iter(cluster.workers.values())).pid]

    def kill_once(done, total):
        if victims and done > total // 8:
            os.kill(victims.pop(), signal.SIGKILL)

    survived = haggler.tournament(*setting, cluster=cluster.scheduler_address, progress=kill_once)
    assert not victims
    assert_frame_equal(survived.sessions, haggler.tournament(*setting).sessions, check_exact=True)


def test_bad_agents_forfeit_visibly_and_the_run_goes_on(trouble):
    agents = ["linear", *map(trouble, ["Raises", "Hangs", "Dies"])]
    results = haggler.tournament("laptops", agents, rounds=5, timeout=0.5, self_play=False)
    forfeits = results.sessions.filter(pl.col("fault").is_not_null())
    assert set(forfeits.select("ended_by", "status").rows()) == {
        ("Raises", "error"),
        ("Hangs", "hang"),
        ("Dies", "crash"),
    }
    assert dict(results.ranking.select("agent", "forfeits").rows()) == {
        "linear": 0,
        "Raises": 8,
        "Hangs": 6,
        "Dies": 8,
    }
    assert results.sessions.filter(agent_1="linear", agent_2="Hangs")["fault"].to_list() == [
        None,
        None,
    ]


def test_negmas_agents_mix_in():
    pytest.importorskip("negmas")
    ranking = haggler.tournament(
        haggler.generate(issues=3), ["boulware", "negmas.sao:BoulwareTBNegotiator"], rounds=10
    ).ranking
    assert ranking["advantage"][0] == pytest.approx(ranking["advantage"][1])
    assert ranking["deal_rate"].to_list() == [1, 1]


def test_a_killed_run_resumes_with_nothing_lost_or_doubled(run, tmp_path):
    arguments = [
        "tournament",
        "laptops",
        "--agents",
        ",".join(AGENTS),
        "--rounds",
        "200",
        "--repeats",
        "6000",
        "--json",
    ]
    process = subprocess.Popen(
        [sys.executable, "-m", "haggler", *arguments, "--out", "killed", "--workers", "1"],
        cwd=tmp_path,
    )
    while len(list(tmp_path.glob("killed/sessions/*.parquet"))) < 2 and process.poll() is None:
        time.sleep(0.005)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    resumed, whole = run(*arguments, "--out", "killed"), run(*arguments, "--out", "whole")
    assert json.loads(resumed.stdout) == json.loads(whole.stdout)
    assert_frame_equal(
        *(pl.read_parquet(tmp_path / name / "sessions") for name in ("killed", "whole"))
    )
    assert "Who beats whom" in (tmp_path / "killed/report.html").read_text()


def test_another_runs_folder_is_refused_untouched(tmp_path):
    haggler.tournament("laptops", AGENTS, out=tmp_path / "run")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    with pytest.raises(InputError, match="differs in seed"):
        haggler.tournament("laptops", AGENTS, seed=1, out=tmp_path / "run")
    with pytest.raises(InputError, match="other things"):
        haggler.tournament("laptops", AGENTS, out=tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_a_folder_replays_but_loads_no_code(tmp_path, trouble):
    results = haggler.tournament("salary", ["random", trouble("Dicey")], out=tmp_path / "run")
    assert haggler.replay(tmp_path / "run", 0).offers == results.replay(0).offers
    with pytest.raises(InputError, match="not built in"):
        haggler.replay(tmp_path / "run", 3)
    assert (
        haggler.replay(tmp_path / "run", 3, [trouble("Dicey")]).utilities["employer"]
        == results.sessions["utility_1"][3]
    )


def test_bad_input_stops_it_before_any_play(tmp_path):
    (tmp_path / "broken.yaml").write_text("issues: [")
    with pytest.raises(InputError, match=r"broken\.yaml"):
        haggler.tournament(["laptops", tmp_path], out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_an_unreachable_cluster_is_named():
    pytest.importorskip("distributed")
    import socket

    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            haggler.tournament("laptops", cluster=f"tcp://127.0.0.1:{reserved.getsockname()[1]}")


class Tunable:
    def __init__(self, aim=0.5):
        self.aim = aim

    def accepts(self, offer, view):
        return False

    def propose(self, view):
        return view.outcome_at(self.aim)


def test_a_changed_agent_is_a_different_run(run, tmp_path):
    assert (
        len(
            {
                resolve(each).fingerprint
                for each in (Tunable(1), Tunable(1), Tunable(0), partial(Tunable, 0))
            }
        )
        == 3
    )
    (tmp_path / "mine.py").write_text(
        TROUBLE.replace("random.random()", "knobs.AIM") + "import knobs"
    )
    arguments = "tournament", "laptops", "--agents", "mine.py:Dicey", "--out", "out"
    for aim, message in (("1", "Wrote"), ("1", "Resuming"), ("0.5", "differs in agents")):
        (tmp_path / "knobs.py").write_text(f"AIM = {aim}")
        assert message in run(*arguments).stderr


def test_a_folder_of_scenarios_may_hold_the_results(tmp_path):
    haggler.load("laptops").save(tmp_path / "one.yaml")
    first, again = (haggler.tournament(tmp_path, AGENTS, out=tmp_path / "out") for _ in range(2))
    assert_frame_equal(first.ranking, again.ranking)
