"""The store against a model of it in dicts, under any order of work, failure and reopening."""

import shutil
import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from relayfuzz.store.identity import Identity
from relayfuzz.store.reading import read_campaign
from relayfuzz.store.records import QueuedFailure
from relayfuzz.store.writing import open_store
from relayfuzz.worker.protocol import Build

SEED = 7
KEYS = st.sampled_from(["a", "b", "c"])


@dataclass
class Expected:
    """What the folder should hold for one build."""

    issued: int = 0
    unfinished: set = field(default_factory=set)
    hits: Counter = field(default_factory=Counter)
    scripts: dict = field(default_factory=dict)
    """By key, the script of each finding that has a folder."""
    waiting: int = 0


class Campaign(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        shutil.copytree(Path(__file__).with_name("format_1"), self.folder, dirs_exist_ok=True)
        (self.old,) = read_campaign(self.folder)
        self.builds = {"one": Expected(), "two": Expected()}
        self.stack = ExitStack()
        self.reopen("one")

    def teardown(self):
        self.stack.close()
        shutil.rmtree(self.folder)

    @rule(build=st.sampled_from(["one", "two"]))
    def reopen(self, build):
        self.stack.close()
        self.store = self.stack.enter_context(open_store(self.folder))
        self.store.use_build(Build(build, build, "", "", {}, "", "", {}))
        self.expected, self.running = self.builds[build], []
        self.numbers, self.left = self.store.numbers(SEED), sorted(self.expected.unfinished)

    @rule()
    def start_program(self):
        """One that an earlier run left unfinished comes first, and no finished one comes again."""
        self.running.append(number := next(self.numbers))
        assert number == (self.left.pop(0) if self.left else self.expected.issued)
        self.expected.issued = max(self.expected.issued, number + 1)
        self.expected.unfinished.add(number)

    @precondition(lambda self: self.running)
    @rule(key=KEYS, script=st.binary(max_size=3), is_cut_off=st.booleans())
    def finish_program(self, key, script, is_cut_off):
        number = self.running.pop()
        with suppress(InterruptedError), self.store.transaction():
            self.store.count({"programs": 1})
            finding = replace(self.old.entries[0].finding, key=key, identity=Identity("", (key,)))
            self.store.hit(self.store.add_finding(finding, {"s": script})[0])
            self.store.enqueue(QueuedFailure("crash", key, ""))
            self.store.finish(SEED, number)
            if is_cut_off:
                raise InterruptedError
        if not is_cut_off:
            self.expected.unfinished.remove(number)
            self.expected.hits[key] += 1
            self.expected.scripts.setdefault(key, script)
            self.expected.waiting += 1

    @rule()
    def shrink_one(self):
        waiting = self.store.next_in_queue([])
        assert bool(waiting) == bool(self.expected.waiting)
        if waiting:
            with self.store.transaction():
                self.store.dequeue(waiting[0])
            self.expected.waiting -= 1

    @rule(key=KEYS)
    def delete_folder(self, key):
        if self.expected.scripts.pop(key, None) is not None:
            (finding,) = (f for f in self.store.findings() if f.key == key)
            shutil.rmtree(self.folder / finding.dir)

    @invariant()
    def a_reader_sees_what_was_finished_and_no_more(self):
        old, *others = read_campaign(self.folder)
        assert old == self.old
        for results in others:
            expected = self.builds[results.build]
            assert results.tally["programs"] == expected.issued - len(expected.unfinished)
            assert results.waiting == expected.waiting
            assert {entry.finding.key: entry.hits for entry in results.entries} == expected.hits
            files = {entry.finding.key: self.folder / entry.dir / "s" for entry in results.entries}
            assert {k: f.read_bytes() for k, f in files.items() if f.exists()} == expected.scripts

    @invariant()
    def only_findings_with_folders_are_known_causes(self):
        assert sorted(c.identity.key for c in self.store.causes().values()) == sorted(
            self.expected.scripts
        )


TestCampaign = Campaign.TestCase
TestCampaign.settings = settings(max_examples=25, stateful_step_count=25)
