import random

import pytest

ITEMS = ["apple apples", "pen pens"]


def generated_lines(count, seed):
    """People who ask for a random share of two items, and are often refused if they ask for all."""
    draw = random.Random(seed)
    for _ in range(count):
        counts = [draw.randint(1, 3), draw.randint(1, 3)]
        goals = [" ".join(f"{n} {draw.randint(1, 3)}" for n in counts) for _ in range(2)]
        asked = [draw.randint(0, n) for n in counts]
        left = [n - taken for n, taken in zip(counts, asked, strict=True)]
        refused = asked == counts and draw.random() < 0.6
        offer = f"i get {asked[0]} apples and {asked[1]} pens"
        answer = "no deal" if refused else "deal"
        for side, (one, two) in enumerate([("YOU:", "THEM:"), ("THEM:", "YOU:")]):
            shares = (asked + left, left + asked)[side]
            output = [f"item{place % 2}={n}" for place, n in enumerate(shares)]
            yield (
                f"<input> {goals[side]} </input> <dialogue> {one} {offer} <eos> {two} {answer} "
                f"<eos> {one} <selection> </dialogue> <output> "
                f"{' '.join(['<no_agreement>'] * 4 if refused else output)} </output> "
                f"<partner_input> {goals[1 - side]} </partner_input>"
            )


@pytest.fixture(scope="session", autouse=True)
def _one_thread():
    torch = pytest.importorskip("torch")
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("HAGGLER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    (folder / "items.txt").write_text("\n".join(ITEMS))
    for seed, (name, count) in enumerate({"train": 600, "val": 50, "test": 50}.items()):
        (folder / f"{name}.txt").write_text("\n".join(generated_lines(count, seed)) + "\n")
    return folder


@pytest.fixture(scope="session")
def tiny():
    return {"epochs": 7, "width": 64}


@pytest.fixture(scope="session")
def trained(data, tiny, tmp_path_factory):
    """A folder with both models, and what training each returned."""
    from haggler import dealornodeal

    folder = tmp_path_factory.mktemp("models")
    imitated = dealornodeal.train(data, folder, **tiny)
    return folder, imitated, dealornodeal.reinforce(folder, updates=24)
