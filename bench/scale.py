"""Shows how `trowel extract` grows with a list and with a folder, and how soon it refuses what is past a limit.

Usage: scale.py TROWEL
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# Each is read once for every item of the list.
SELECTORS = [
    ("css", "a"),
    ("css", "+ li a"),
    ("css", "~ li a"),
    ("css", "~ h2"),
    ("css", "+ li:nth-child(even)"),
    ("css", "+ li:nth-last-child(3n)"),
    ("xpath", "a"),
    ("xpath", "following-sibling::li[1]/a"),
    ("xpath", "following::a[1]"),
    ("xpath", "count(preceding-sibling::li)"),
    ("xpath", "../li[last()]"),
    ("xpath", "//h1"),
]


def listing(items):
    rows = "".join(f'<li class="item"><a href="/p/{n}">Item {n}</a> <b>{n % 97}.50</b></li>\n' for n in range(items))
    return f"<!DOCTYPE html><h1>List</h1><ul>{rows}</ul>"


def in_each_item(child):
    return [{"selector": "li.item", "data_key": "items", "data_type": "array", "child": [{"data_key": "value", "data_type": "text", **child}]}]


class Bench:
    def __init__(self, trowel, folder):
        self.trowel, self.folder = trowel, Path(folder)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)
        return self.folder / name

    def run(self, actions, page, status=0, cores=None):
        """The best of three times in milliseconds, and the peak memory in megabytes."""
        command = [self.trowel, "extract", self.write("rules.json", json.dumps(actions)), page]
        pin = (lambda: os.sched_setaffinity(0, cores)) if cores else None
        times = []
        for _ in range(3):
            start = time.perf_counter()
            # A child of this script would count the script's own memory as its peak.
            done = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=pin)
            times.append((time.perf_counter() - start) * 1000)
            if done.returncode != status:
                sys.exit(f"status {done.returncode} for {actions}: {done.stderr}")
        return min(times), int(done.stderr.split()[-1]) / 1024

    def lists(self):
        pages = [self.write(f"{items}.html", listing(items)) for items in (20_000, 200_000)]
        print(f"{'in each item':38}{'20,000 items':>20}{'200,000 items':>20}   growth")
        for kind, selector in SELECTORS:
            small, large = (self.run(in_each_item({"selector_type": kind, "selector": selector}), page) for page in pages)
            cells = "".join(f"{ms:9.0f} ms {megabytes:4.0f} MB" for ms, megabytes in (small, large))
            print(f"{kind:6}{selector:32}{cells}{large[0] / small[0]:8.1f}x")

    def folders(self):
        print("\npages of 60 KB in a folder")
        page = listing(1000)
        for pages in (1_000, 10_000):
            for number in range(pages):
                self.write(f"folder/{number}.html", page)
            for cores in ({min(os.sched_getaffinity(0))}, os.sched_getaffinity(0)):
                ms, megabytes = self.run(in_each_item({"selector": "a"}), self.folder / "folder", cores=cores)
                print(f"{pages:6} pages, {len(cores)} cores{ms:9.0f} ms {megabytes:4.0f} MB")

    def refusals(self):
        print("\ntime to refuse")
        link = in_each_item({"selector": "a"})
        for name, actions, page in [
            ("page size", link, "x" * (50 << 20)),
            ("nesting depth", link, "<ul><li>" * 2_000_000),
            ("many deep tags", link, "<span>" * 1990 + "</x>" * 4_000_000),
            ("attributes on a tag", link, "<p " + " ".join(f"a{n}" for n in range(1_000_000)) + ">"),
            ("nodes", link, "<p>" + "".join(f"<b id={n}>" for n in range(1500)) + "<p>x" * 1_000_000),
            ("regexp steps", in_each_item({"data_regexp": r"^(a*)*\1$"}), f"<li class=item>{'a' * 40}!" * 100_000),
            ("selector steps", in_each_item({"selector": "~ li q"}), listing(200_000)),
            ("result size", [{"selector": "div", "data_key": "all", "data_type": "array"}], "<div>" * 1000 + "x" * (10 << 20)),
        ]:
            ms, megabytes = self.run(actions, self.write("refused.html", page), status=1)
            print(f"{name:22}{ms:9.0f} ms {megabytes:4.0f} MB")


def main(trowel):
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(trowel, folder)
        bench.lists()
        bench.folders()
        bench.refusals()


if __name__ == "__main__":
    main(*sys.argv[1:])
