"""Times a corpus's typical cases through Trowel and its peers, on one core, from a file to JSON.

Usage: extract.py TROWEL CORPUS

Trowel is timed as a whole command that is given each page many times. The peers are timed inside
their process, after a warm-up, and are told the encoding. Each time is the best of three turns.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

BASE = "https://site.example/dir/page.html"
ROOT = Path(__file__).resolve().parent.parent
TURNS = 3
# Each peer's command, and how many megabytes make a turn long enough to time.
PEERS = {
    "selectolax": ([sys.executable, ROOT / "bench/peers.py", "selectolax"], 20),
    "parsel": ([sys.executable, ROOT / "bench/peers.py", "parsel"], 8),
    "cheerio": (["node", ROOT / "end2end/peers/cheerio.js"], 2),
}


def rounds_for(page, megabytes):
    return max(3, megabytes * 10**6 // page.stat().st_size)


def time_trowel(trowel, rules, page):
    rounds = rounds_for(page, 50)
    start = time.perf_counter()
    done = subprocess.run([trowel, "extract", rules, *[page] * rounds, "--url", BASE], capture_output=True, check=True)
    return (time.perf_counter() - start) / rounds, json.loads(done.stdout.split(b"\n")[0])["data"]


def time_peer(name, rules, page, encoding):
    command, megabytes = PEERS[name]
    rounds = rounds_for(page, megabytes)
    output = subprocess.run([*command, rules, page, encoding, BASE, str(rounds)], stdout=subprocess.PIPE, check=True).stdout
    seconds, data = output.split(b"\n", 1)
    return float(seconds) / rounds, json.loads(data)


def measure(trowel, corpus, rules):
    """The page's size, and for each tool its seconds and whether its data equal Trowel's."""
    page = corpus / "pages" / f"{rules.name.split('.')[0]}.html"
    expected = json.loads(rules.with_name(rules.name.replace(".rules.", ".expected.")).read_bytes())
    turns = {name: [] for name in ["trowel", *PEERS]}
    for _ in range(TURNS):
        turns["trowel"].append(time_trowel(trowel, rules, page))
        for name in PEERS:
            turns[name].append(time_peer(name, rules, page, expected["encoding"]))
    results = {name: (min(seconds for seconds, _ in runs), runs[0][1] == expected["data"]) for name, runs in turns.items()}
    if not results["trowel"][1]:
        sys.exit(f"{rules.name}: Trowel's data are not the expected ones")
    return page.stat().st_size, results


def main(trowel, corpus):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"{'ms a page (* other data)':36}{'KB':>6}" + "".join(f"{name:>12}" for name in ["trowel", *PEERS]))
    cases = []
    for rules in sorted(Path(corpus, "cases").glob("*.typical.rules.json")):
        size, results = measure(trowel, Path(corpus), rules)
        cases.append((size, results))
        times = "".join(f"{seconds * 1000:11.2f}{' ' if is_equal else '*'}" for seconds, is_equal in results.values())
        print(f"{rules.name.split('.')[0]:36}{size // 1000:6} {times}", flush=True)
    if not cases:
        sys.exit(f"{corpus} has no cases/*.typical.rules.json")

    print("\nOver the cases in which the peer's data equal Trowel's:")
    for name in PEERS:
        equal = [(size, results["trowel"][0], results[name][0]) for size, results in cases if results[name][1]]
        size, ours, theirs = (sum(column) for column in zip(*equal))
        ratios = [theirs / ours for _, ours, theirs in equal]
        print(
            f"{name:11}{len(equal)}/{len(cases)} cases, {size / theirs / 1e6:4.0f} MB/s against {size / ours / 1e6:.0f}: "
            f"Trowel is {theirs / ours:.1f}x in all, {statistics.median(ratios):.1f}x at the median, {min(ratios):.1f}x at worst"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
