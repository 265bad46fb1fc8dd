"""Match a response to a student, with a warning if the evidence is weak or conflicting."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePath

from drillbook.common.tabular.reader import normalize_identifier
from drillbook.common.tabular.roster import Student, to_directory_name
from drillbook.grader.submissions.model import IdentityWarning, LmsIdentity, ParsedResponse

# A shorter token in a file name may be a week number or a copy number.
MIN_EMBEDDED_ID_LENGTH = 5

type StudentIds = frozenset[str]
type IdentityResult = tuple[str | None, IdentityWarning | None]
_NO_IDS: StudentIds = frozenset()


class RosterIndex:
    """The roster, indexed by everything that can identify a student."""

    def __init__(self, students: Iterable[Student]) -> None:
        index: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        for student in students:
            for kind, key in _iter_index_keys(student):
                if key:
                    index[kind, key].add(student.id)
        self._index = {key: frozenset(ids) for key, ids in index.items()}
        self._kinds = {kind for kind, _ in index}

    def identify(
        self, response: ParsedResponse, lms: LmsIdentity | None, path_components: tuple[str, ...]
    ) -> IdentityResult:
        """Return the id of the student who wrote `response`, or None, and any warning.

        `lms` takes precedence over the file's content, and that over `path_components`.
        """
        student_id, warning = self._identify_by_content(response)
        if lms and self._can_verify(lms):
            return self._identify_by_lms(lms, student_id, warning)
        if lms:
            path_components = ()  # The numbers in an LMS's file names are not the roster's ids.
        if student_id is None and (warning is None or warning.cause == "unknown-id"):
            if (
                path_id := _get_single_id(self._find_by_path(path_components, fuzzy=True))
            ) is not None:
                return path_id, warning
            return None, warning or IdentityWarning(
                "no-id", "Neither the file nor its name gives a student."
            )
        path_id = _get_single_id(self._find_by_path(path_components, fuzzy=False))
        if student_id and path_id and path_id != student_id:
            return student_id, IdentityWarning(
                "mismatch", f"It says {student_id}, but is filed under {path_id}."
            )
        return student_id, warning

    def _find(self, kind: str, key: str) -> StudentIds:
        return self._index.get((kind, key), _NO_IDS)

    def _find_by_id(self, text: str) -> StudentIds:
        key = normalize_identifier(text)
        return (
            self._find("id", key)
            or self._find("other", key)
            or self._find("email", key)
            or self._find("unpadded", _strip_zero_padding(key))
        )

    def _find_by_name(self, name: str) -> StudentIds:
        return self._find("name", normalize_person_name(name))

    def _find_by_account(self, account: str) -> StudentIds:
        """Return the ids for `account`, a user name or email address that the roster may lack."""
        user, at_sign, _ = normalize_identifier(account).partition("@")
        by_user = self._find_by_id(user) or self._find("mailbox", user)
        # The same user name at another domain is another person.
        return self._find_by_id(account) or (self._find("no-email", user) if at_sign else by_user)

    def _find_by_words(self, text: str) -> StudentIds:
        words = re.split(r"[\s_,;()\[\]-]+", normalize_identifier(text))
        matches = (self._find("id", word) for word in words if len(word) >= MIN_EMBEDDED_ID_LENGTH)
        return _NO_IDS.union(*matches)

    def _find_by_path(self, path_components: tuple[str, ...], *, fuzzy: bool) -> StudentIds:
        for index, name in enumerate(reversed(path_components)):
            stem = PurePath(name).stem if index == 0 or name.lower().endswith(".zip") else name
            matches = self._find("directory", normalize_identifier(stem))
            if fuzzy:
                matches = (
                    matches
                    or self._find_by_id(stem)
                    or self._find_by_name(stem)
                    or self._find_by_words(stem)
                )
            if matches:
                return matches
        return _NO_IDS

    def _identify_by_content(self, response: ParsedResponse) -> IdentityResult:
        name_matches = self._find_by_name(response.name)
        ids_by_claim = {
            text: self._find_by_id(text) or self._find_by_name(text) or self._find_by_words(text)
            for text in response.ids
        }
        if response.email:
            ids_by_claim[response.email] = self._find_by_account(response.email)
        if response.in_table:  # A spreadsheet may have converted 00123 to 123.
            for text in filter(lambda text: text == _strip_zero_padding(text), response.ids):
                ids_by_claim[text] |= self._find("unpadded", text)
        matches = [ids for ids in ids_by_claim.values() if ids]
        quoted_claims = ", ".join(f"'{text}'" for text in ids_by_claim or [response.name])
        if not matches and (response.ids or not name_matches):
            warning = IdentityWarning(
                "unknown-id", f"The student {quoted_claims} is not on the roster."
            )
            return None, warning if ids_by_claim else None
        candidates = frozenset.intersection(*matches) if matches else name_matches
        if not candidates:
            return None, IdentityWarning(
                "mismatch", f"It names different students: {quoted_claims}."
            )
        if (
            student_id := _get_single_id(candidates) or _get_single_id(candidates & name_matches)
        ) is None:
            return None, IdentityWarning(
                "ambiguous",
                f"The student {quoted_claims} could be {_format_alternatives(candidates)}.",
            )
        if name_matches and student_id not in name_matches:
            alternatives = _format_alternatives(name_matches)
            message = f"The id is {student_id}, but the name is that of {alternatives}."
            return student_id, IdentityWarning("mismatch", message)
        return student_id, None

    def _can_verify(self, lms: LmsIdentity) -> bool:
        """Return whether the roster has a field that identities from `lms.system` could match."""
        if lms.system in ("canvas", "moodle"):
            return lms.system in self._kinds or bool(lms.name and "name" in self._kinds)
        return bool(self._find_by_account(lms.id)) or "email" in self._kinds

    def _find_senders(self, lms: LmsIdentity) -> StudentIds:
        if lms.system == "canvas" and "canvas" in self._kinds:
            return self._find("canvas", lms.id)
        if lms.system == "canvas":
            return self._find("canvas-name", normalize_person_name(lms.name))
        if lms.system == "moodle":  # Its numbers change with each assignment, so names count too.
            number_matches, name_matches = (
                self._find("moodle", lms.id),
                self._find_by_name(lms.name),
            )
            return number_matches & name_matches or name_matches or number_matches
        return self._find_by_account(lms.id)

    def _identify_by_lms(
        self, lms: LmsIdentity, claimed_id: str | None, warning: IdentityWarning | None
    ) -> IdentityResult:
        senders = self._find_senders(lms)
        system = "The form" if lms.system == "forms" else lms.system.title()
        prefix = f"{system} says this is from {lms.name or lms.id}"
        if claimed_id in senders:
            return claimed_id, warning
        if not senders:
            message = f"{prefix}, who is not on the roster."
            return claimed_id, IdentityWarning(
                "unconfirmed" if claimed_id else "unknown-id", message
            )
        if (sender := _get_single_id(senders)) is None:
            return None, IdentityWarning(
                "ambiguous", f"{prefix}, who could be {_format_alternatives(senders)}."
            )
        if claimed_id:
            return sender, IdentityWarning(
                "mismatch", f"{prefix}, who is {sender}, but it says {claimed_id}."
            )
        if warning and warning.cause != "ambiguous":
            return sender, IdentityWarning(
                "mismatch", f"{prefix}, who is {sender}. {warning.message}"
            )
        return sender, None


def _iter_index_keys(student: Student) -> Iterable[tuple[str, str]]:
    yield "id", normalize_identifier(student.id)
    yield "directory", normalize_identifier(to_directory_name(student.id))
    email = normalize_identifier(student.email or (student.id if "@" in student.id else ""))
    yield "email", email
    yield "mailbox", email.partition("@")[0]
    aliases = [
        normalize_identifier(student.get_alias(kind) or "") for kind in ("sis", "id", "login")
    ]
    for key in (normalize_identifier(student.id), *aliases):
        yield "other", key
        yield "unpadded", _strip_zero_padding(key)
        yield "no-email", "" if email else key
    for system in ("canvas", "moodle"):
        yield system, student.get_alias(system) or ""
    yield "name", normalize_person_name(student.name)
    # Canvas concatenates the name, surname first. The surname is unknown, so index each rotation.
    words = student.name.split()
    for index in range(len(words)):
        yield (
            "canvas-name",
            normalize_person_name(
                "".join(words[index:] + words[:index]).replace(",", ""), separator=""
            ),
        )


def _strip_zero_padding(key: str) -> str:
    """Return the integer `key` without leading zeros or a final '.0', or "" for other text."""
    match = re.fullmatch(r"0*(\d+?)(\.0)?", key)
    return match[1] if match else ""


def normalize_person_name(name: str, separator: str = " ") -> str:
    """Return `name` without case, accents or punctuation, its words joined by `separator`.

    The words are sorted unless `separator` is empty.
    """
    letters = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name)).casefold()
    words = re.findall(r"[^\W_]+", letters)
    return separator.join(sorted(words) if separator else words)


def _get_single_id(ids: StudentIds) -> str | None:
    return next(iter(ids)) if len(ids) == 1 else None


def _format_alternatives(ids: StudentIds) -> str:
    return " or ".join(sorted(ids))
