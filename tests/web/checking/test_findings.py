import json
from pathlib import Path

import pytest

from engine.gradual import at_once
from fairboard.native.sodium import SODIUM
from fairboard.web.checking.findings import examine

SAMPLES = Path(__file__).parents[2] / "samples"


def examined(data):
    return at_once(examine(data, SODIUM.check_signature))


def findings_of(record):
    return examined(json.dumps(record).encode())


@pytest.fixture
def record():
    return json.loads((SAMPLES / "signed-record.json").read_text())


def test_a_whole_record_names_the_winner_and_who_signed(record):
    findings = findings_of(record)
    assert (findings.is_sound, findings.title) == (True, "Valid and complete")
    assert " wins" in findings.details[0]
    assert [name for name, _ in findings.signers] == ["Hana", "Gil"]


def test_the_first_bad_event_is_named(record):
    for seq in (30, 12):
        record["events"][seq]["signature"] = record["events"][0]["signature"]
    findings = findings_of(record)
    assert not findings.is_sound and not findings.signers
    assert findings.details[0] == "Event 12: The signature is wrong."


@pytest.mark.parametrize("length", [0, 1, 2, 3, 40])
def test_a_record_cut_short_is_never_a_win(record, length):
    findings = findings_of(record | {"events": record["events"][:length], "statements": []})
    assert findings.title == "Valid, but unfinished"


def test_a_local_record_is_called_unsigned():
    findings = examined((SAMPLES / "local-record.json").read_bytes())
    assert findings.is_sound and any("unsigned" in line for line in findings.details)


@pytest.mark.parametrize("data", [b"", b"\xff\xd8\xff", b"{}", b"[" * 10_000])
def test_any_other_file_is_refused_in_words(data):
    assert examined(data).title == "This file cannot be read"
