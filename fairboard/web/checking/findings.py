"""What a record file proves, in plain words."""

from __future__ import annotations

from dataclasses import dataclass

from engine.backgammon.logged import BACKGAMMON
from engine.backgammon.match import Match
from engine.fairplay.errors import FairPlayError
from engine.fairplay.events import Party
from engine.fairplay.record import Record
from engine.fairplay.signing import SignatureCheck, fingerprint
from engine.fairplay.verifier import Status, Verdict, verify_gradually
from engine.gradual import Gradual
from engine.words import counted


@dataclass(frozen=True, slots=True)
class Findings:
    is_sound: bool
    title: str
    details: tuple[str, ...]
    signers: tuple[tuple[str, str], ...] = ()
    """Each one's name and fingerprint."""


def examine(data: bytes, check_signature: SignatureCheck) -> Gradual[Findings]:
    try:
        verdict = yield from verify_gradually(Record.read(data), BACKGAMMON, check_signature)
    except FairPlayError as error:
        advice = "Choose a file that was saved with “Download record”."
        return Findings(False, "This file cannot be read", (f"{error}.", advice))
    sound = counted(len(verdict.log.events), "event")
    match verdict.status:
        case Status.INVALID:
            details = (f"{verdict.problem}.", f"That is the first fault, after {sound} in order.")
            return Findings(False, "This record is invalid", details)
        case Status.CONFLICTING:
            details = (f"{verdict.problem}.", "The match has no result.")
            return Findings(False, "This record holds a conflict", details, _signers(verdict))
        case Status.UNFINISHED:
            title, result = "Valid, but unfinished", "The match does not end, so nobody has won."
        case Status.COMPLETE:
            title, result = "Valid and complete", _result(verdict)
    rolls = counted(verdict.log.table.rolls if verdict.log.line else 0, "roll")
    checked = f"{sound} and {rolls} were checked."
    return Findings(True, title, (result, checked, *_caveats(verdict)), _signers(verdict))


def _result(verdict: Verdict[Match]) -> str:
    names, score = verdict.log.table.handshake.names, verdict.log.table.game.score
    signed = ", and the referee signed that result" if verdict.ruling else ""
    return f"{names[0]} {score[0]}, {names[1]} {score[1]}. {verdict.result_in_words}{signed}."


def _caveats(verdict: Verdict[Match]) -> list[str]:
    log = verdict.log
    if log.offer is None or log.offer.signed:
        return []
    caveats = {
        "It is unsigned, because it was played on one device.": True,
        "The dice were typed in, so nothing is proved about them.": log.offer.typed_dice,
        f"It had {counted(log.takebacks, 'takeback')}.": log.takebacks,
    }
    return [text for text, applies in caveats.items() if applies]


def _signers(verdict: Verdict[Match]) -> tuple[tuple[str, str], ...]:
    def name(party: Party) -> str:
        is_dealer = party is Party.DEALER
        return "The server" if is_dealer else verdict.log.table.handshake.names[party.seat]

    return tuple((name(party), fingerprint(key)) for party, key in verdict.signers.items())
