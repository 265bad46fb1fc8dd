"""The history's SQLite file: its schema, its connection, and all of the tutor's SQL."""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import astuple
from functools import cache
from itertools import count, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from drillbook.common.errors import InputError, SourceLocation
from drillbook.practice.columns import COLUMN_TYPES
from drillbook.practice.exercise import CORRECT_VERDICTS, NotFoundError, PracticeEvent
from drillbook.practice.mastery import Mistake, Skill

SCHEMA_VERSION = 2
APPLICATION_ID = int.from_bytes(b"DrBk")
BUSY_TIMEOUT_SECONDS = 15

# AUTOINCREMENT, so that a page left open across a reset cannot reach a newer exercise.
# `skills` and `mistakes` aggregate `events`, so that the scheduler never scans a large table.
INITIAL_SCHEMA = """
CREATE TABLE specs (digest TEXT PRIMARY KEY, problem TEXT NOT NULL, source TEXT NOT NULL);
CREATE TABLE exams (
    id INTEGER PRIMARY KEY AUTOINCREMENT, started REAL NOT NULL, ends REAL NOT NULL,
    finished REAL, score REAL, marks REAL);
CREATE TABLE exercises (
    id INTEGER PRIMARY KEY AUTOINCREMENT, problem TEXT NOT NULL, link TEXT NOT NULL UNIQUE,
    spec TEXT NOT NULL, drawn TEXT NOT NULL, fingerprint TEXT NOT NULL, reason TEXT NOT NULL,
    exam INTEGER, started REAL NOT NULL);
CREATE INDEX exercises_by_fingerprint ON exercises (fingerprint);
CREATE INDEX exercises_by_exam ON exercises (exam);
CREATE TABLE events (
    id INTEGER PRIMARY KEY, exercise INTEGER NOT NULL, part TEXT NOT NULL, action TEXT NOT NULL,
    at REAL NOT NULL, typed TEXT NOT NULL, verdict TEXT NOT NULL, shown TEXT NOT NULL,
    note TEXT NOT NULL, traps TEXT NOT NULL, credit REAL);
CREATE INDEX events_by_exercise ON events (exercise);
CREATE TABLE drafts (
    exercise INTEGER NOT NULL, part TEXT NOT NULL, typed TEXT NOT NULL,
    PRIMARY KEY (exercise, part));
CREATE TABLE skills (
    problem TEXT PRIMARY KEY, strength REAL NOT NULL, streak INTEGER NOT NULL, due REAL NOT NULL,
    turn INTEGER NOT NULL, finished INTEGER NOT NULL, answers INTEGER NOT NULL);
CREATE TABLE mistakes (
    trap TEXT PRIMARY KEY, title TEXT NOT NULL, why TEXT NOT NULL, avoid TEXT NOT NULL,
    falls INTEGER NOT NULL, streak INTEGER NOT NULL, due REAL NOT NULL, last_fall REAL NOT NULL)
"""
# The statements that upgrade each version to the next. Version 0 is an empty file.
MIGRATIONS = (
    INITIAL_SCHEMA,
    """
ALTER TABLE drafts ADD COLUMN at REAL NOT NULL DEFAULT 0;
CREATE TABLE sheets (id INTEGER PRIMARY KEY, started REAL NOT NULL, links TEXT NOT NULL);
CREATE TABLE preferences (name TEXT PRIMARY KEY, value TEXT NOT NULL)
""",
)
TABLES = (
    *("specs", "exams", "exercises", "events", "drafts", "skills", "mistakes"),
    *("sheets", "preferences"),
)
EVENT_COLUMNS = "part, action, at, typed, verdict, shown, note, traps, credit"
OWNER_ONLY_MODE = 0o600
DAMAGED_HISTORY_REMEDY = "Move the file away to start afresh, or name another with --history."


class HistoryError(InputError):
    """The history cannot be read or written."""


class ExerciseRow(NamedTuple):
    """The columns of `exercises` after `id`."""

    problem: str
    link: str
    spec_digest: str
    draw_json: str
    fingerprint: str
    reason: str
    exam_id: int | None
    started_at: float


class MockExam(msgspec.Struct, frozen=True):
    """A row of `exams`. The last three fields are None until the exam is submitted."""

    id: int
    started_at: float = msgspec.field(name="started")
    ends_at: float = msgspec.field(name="ends")
    finished_at: float | None = msgspec.field(name="finished")
    score: float | None
    max_score: float | None = msgspec.field(name="marks")


class Draft(NamedTuple):
    """An unmarked exam answer, and the time on the server's clock at which it was typed."""

    raw_answer: str
    typed_at: float


class PrintedSheet(NamedTuple):
    """A row of `sheets`, with the links of its variants in order."""

    created_at: float
    links: list[str]


class Database:
    """One connection, for one thread at a time. Other processes may share the file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.location = SourceLocation(str(path))
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(OWNER_ONLY_MODE)  # SQLite gives its -wal and -shm files the same mode.
        with self._translate_errors():
            self._connection = sqlite3.connect(
                path, timeout=BUSY_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._initialize()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._connection.close()

    def fetch_rows(self, sql: str, *values: object) -> list[Any]:
        """Return the rows of `sql`, or raise HistoryError if a column has an invalid value."""
        with self._translate_errors():
            cursor = self._connection.execute(sql, values)
            rows = cursor.fetchall()
        for index, (column, *_) in enumerate(cursor.description or ()):
            for row in rows if column in COLUMN_TYPES else ():
                try:
                    msgspec.convert(row[index], COLUMN_TYPES[column])
                except msgspec.ValidationError as error:
                    tables = re.findall(r"(?:FROM|JOIN) (\w+)", sql)
                    table = next(name for name in tables if column in _list_columns()[name])
                    detail = f"{error}. The value is {row[index]!r:.60}"
                    raise self.build_field_error(f"{table}.{column}", detail) from None
        return rows

    def build_field_error(self, field: str, detail: object) -> HistoryError:
        """Return the error for `field`, given as table.column, with `detail` as the cause."""
        message = f"This history is damaged in `{field}`: {str(detail).rstrip('.')}."
        return HistoryError(
            message, self.location, f"Restore that value. Otherwise: {DAMAGED_HISTORY_REMEDY}"
        )

    def execute(self, sql: str, *values: object) -> int:
        """Run `sql` with `values`. Return the id of the row, if one was inserted."""
        with self._translate_errors():
            return self._connection.execute(sql, values).lastrowid or 0

    @contextmanager
    def open_transaction(self) -> Iterator[None]:
        """Run the block atomically under the write lock. A nested call joins the outer one."""
        if self._connection.in_transaction:
            yield
            return
        with self._translate_errors(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield

    def reset(self) -> Path:
        """Back up the file beside itself, delete every row, and return the backup's path."""
        backup_paths = (
            self.path.with_stem(f"{self.path.stem}-before-reset-{number}") for number in count(1)
        )
        backup_path = next(path for path in backup_paths if not path.exists())
        backup_path.touch(OWNER_ONLY_MODE)
        # A connection that is writing cannot be backed up, so a second one does the reading.
        with self.open_transaction(), closing(sqlite3.connect(self.path)) as reader:
            with closing(sqlite3.connect(backup_path)) as target:
                reader.backup(target)
            for table in TABLES:
                self.execute(f"DELETE FROM {table}")
        return backup_path

    def add_spec(self, digest: str, problem: str, source: str) -> None:
        """Store the JSON `source` of a spec, unless `digest` is already stored."""
        self.execute("INSERT OR IGNORE INTO specs VALUES (?, ?, ?)", digest, problem, source)

    def find_spec(self, digest: str) -> tuple[str, str] | None:
        """Return the problem id and JSON source of the spec with `digest`."""
        rows = self.fetch_rows("SELECT problem, source FROM specs WHERE digest = ?", digest)
        return rows[0] if rows else None

    def add_exercise_row(self, row: ExerciseRow) -> int:
        """Insert `row` and return its exercise id."""
        return self.execute("INSERT INTO exercises VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", *row)

    def load_exercise_row(self, exercise_id: int) -> ExerciseRow:
        """Return the row with `exercise_id`, or raise NotFoundError."""
        rows = self.fetch_rows(
            "SELECT problem, link, spec, drawn, fingerprint, reason, exam, started"
            " FROM exercises WHERE id = ?",
            exercise_id,
        )
        if not rows:
            message = f"Exercise {exercise_id} is no longer in your history."
            raise NotFoundError(message, remedy="Start another.")
        return ExerciseRow(*rows[0])

    def find_exercise_id(self, link: str) -> int | None:
        rows = self.fetch_rows("SELECT id FROM exercises WHERE link = ?", link)
        return rows[0][0] if rows else None

    def get_latest_exercise_id(self) -> int:
        """Return the id of the last exercise opened outside an exam, or 0."""
        return self.fetch_rows("SELECT max(id) FROM exercises WHERE exam IS NULL")[0][0] or 0

    def list_exercise_ids(self, limit: int, offset: int) -> list[int]:
        """Return up to `limit` ids of exercises outside exams, newest first, after `offset`."""
        sql = "SELECT id FROM exercises WHERE exam IS NULL ORDER BY id DESC LIMIT ? OFFSET ?"
        return [row[0] for row in self.fetch_rows(sql, limit, offset)]

    def list_credited_exercise_ids(self, problem: str) -> list[int]:
        """Return the exercise id of each event of `problem` that has a credit, oldest first."""
        sql = (
            "SELECT exercise FROM events JOIN exercises ON exercise = exercises.id"
            " WHERE problem = ? AND credit IS NOT NULL ORDER BY events.id"
        )
        return [row[0] for row in self.fetch_rows(sql, problem)]

    def get_fingerprint(self, exercise_id: int) -> str:
        """Return the exercise's fingerprint, or "" if `exercise_id` is unknown."""
        rows = self.fetch_rows("SELECT fingerprint FROM exercises WHERE id = ?", exercise_id)
        return rows[0][0] if rows else ""

    def has_fingerprint(self, fingerprint: str) -> bool:
        sql = "SELECT 1 FROM exercises WHERE fingerprint = ? LIMIT 1"
        return bool(self.fetch_rows(sql, fingerprint))

    def is_in_open_exam(self, fingerprint: str) -> bool:
        sql = (
            "SELECT 1 FROM exercises JOIN exams ON exam = exams.id"
            " WHERE fingerprint = ? AND finished IS NULL"
        )
        return bool(self.fetch_rows(sql, fingerprint))

    def has_events_since(self, fingerprint: str, excluded_id: int, since: float) -> bool:
        """Return whether `fingerprint` has events after `since`, except in `excluded_id`."""
        sql = (
            "SELECT 1 FROM exercises JOIN events ON exercise = exercises.id"
            " WHERE fingerprint = ? AND exercise != ? AND at > ? LIMIT 1"
        )
        return bool(self.fetch_rows(sql, fingerprint, excluded_id, since))

    def list_revealed_parts(
        self, problem: str, excluded_id: int, since: float
    ) -> list[tuple[str, str, str]]:
        """Return the parts of `problem` with a wrong answer or a shown solution after `since`.

        Each is a spec digest, a draw's JSON and a letter. Exercise `excluded_id` is ignored.
        """
        # The range uses the index on `link`: "A" is the code point after "@".
        return self.fetch_rows(
            "SELECT DISTINCT spec, drawn, part"
            " FROM exercises JOIN events ON exercise = exercises.id"
            " WHERE link BETWEEN ? AND ? AND exercise != ? AND at > ?"
            " AND action IN ('answer', 'step', 'solution') AND verdict NOT IN (?, ?)",
            *(f"{problem}@", f"{problem}A", excluded_id, since, *CORRECT_VERDICTS),
        )

    def add_event(self, exercise_id: int, event: PracticeEvent) -> None:
        *fields, traps, credit = astuple(event)
        values = exercise_id, *fields, msgspec.json.encode(traps, enc_hook=str).decode(), credit
        self.execute("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *values)

    def delete_events(self, exercise_id: int) -> None:
        self.execute("DELETE FROM events WHERE exercise = ?", exercise_id)

    def list_events(self, exercise_id: int) -> tuple[PracticeEvent, ...]:
        """Return the events of `exercise_id`, oldest first."""
        sql = f"SELECT {EVENT_COLUMNS} FROM events WHERE exercise = ? ORDER BY id"
        return tuple(map(self._decode_event, self.fetch_rows(sql, exercise_id)))

    def list_all_events(self) -> list[tuple[str, str, int | None, PracticeEvent]]:
        """Return every event, oldest first, after its problem id, link and exam id."""
        rows = self.fetch_rows(
            f"SELECT problem, link, exam, {EVENT_COLUMNS}"
            " FROM events JOIN exercises ON exercise = exercises.id ORDER BY events.id"
        )
        return [(row[0], row[1], row[2], self._decode_event(row[3:])) for row in rows]

    def load_skills(self) -> dict[str, Skill]:
        """Return the stored skills, keyed by problem id."""
        return {row[0]: Skill(*row) for row in self.fetch_rows("SELECT * FROM skills")}

    def load_skill(self, problem: str) -> Skill:
        """Return the stored skill for `problem`, or an initial one."""
        rows = self.fetch_rows("SELECT * FROM skills WHERE problem = ?", problem)
        return Skill(*rows[0]) if rows else Skill(problem)

    def save_skill(self, skill: Skill) -> None:
        self.execute("REPLACE INTO skills VALUES (?, ?, ?, ?, ?, ?, ?)", *structs.astuple(skill))

    def load_mistakes(self) -> dict[str, Mistake]:
        """Return the stored mistakes, keyed and sorted by trap id."""
        rows = self.fetch_rows("SELECT * FROM mistakes ORDER BY trap")
        return {row[0]: Mistake(*row) for row in rows}

    def save_mistake(self, mistake: Mistake) -> None:
        values = structs.astuple(mistake)
        self.execute("REPLACE INTO mistakes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *values)

    def delete_mistake(self, trap: str) -> None:
        self.execute("DELETE FROM mistakes WHERE trap = ?", trap)

    def add_sheet(self, sheet: PrintedSheet) -> None:
        links = "\n".join(sheet.links)
        self.execute("INSERT INTO sheets VALUES (NULL, ?, ?)", sheet.created_at, links)

    def list_sheets(self) -> list[PrintedSheet]:
        """Return every sheet, newest first."""
        rows = self.fetch_rows("SELECT started, links FROM sheets ORDER BY id DESC")
        return [PrintedSheet(created_at, links.split("\n")) for created_at, links in rows]

    def get_level(self) -> str:
        """Return the level that the student last chose, or ""."""
        rows = self.fetch_rows("SELECT value FROM preferences WHERE name = 'level'")
        return rows[0][0] if rows else ""

    def save_level(self, level: str) -> None:
        self.execute("REPLACE INTO preferences VALUES ('level', ?)", level)

    def add_exam(self, started_at: float, ends_at: float) -> int:
        """Insert an unfinished exam and return its id."""
        return self.execute("INSERT INTO exams (started, ends) VALUES (?, ?)", started_at, ends_at)

    def finish_exam(self, exam_id: int, finished_at: float, score: float, max_score: float) -> None:
        sql = "UPDATE exams SET finished = ?, score = ?, marks = ? WHERE id = ?"
        self.execute(sql, finished_at, score, max_score, exam_id)

    def load_exam(self, exam_id: int) -> MockExam:
        """Return the exam with `exam_id`, or raise NotFoundError."""
        rows = self.fetch_rows("SELECT * FROM exams WHERE id = ?", exam_id)
        if not rows:
            raise NotFoundError(f"There is no mock exam {exam_id} in your history.")
        return MockExam(*rows[0])

    def list_open_exams(self) -> list[MockExam]:
        rows = self.fetch_rows("SELECT * FROM exams WHERE finished IS NULL")
        return [MockExam(*row) for row in rows]

    def list_finished_exams(self, limit: int) -> list[MockExam]:
        """Return up to `limit` finished exams, newest first. A limit of -1 returns all."""
        sql = "SELECT * FROM exams WHERE finished IS NOT NULL ORDER BY id DESC LIMIT ?"
        return [MockExam(*row) for row in self.fetch_rows(sql, limit)]

    def list_exam_exercise_ids(self, exam_id: int) -> list[int]:
        rows = self.fetch_rows("SELECT id FROM exercises WHERE exam = ? ORDER BY id", exam_id)
        return [row[0] for row in rows]

    def load_drafts(self, exercise_id: int) -> dict[str, Draft]:
        """Return the exam answers of `exercise_id`, keyed by part letter."""
        rows = self.fetch_rows("SELECT part, typed, at FROM drafts WHERE exercise = ?", exercise_id)
        return {row[0]: Draft(*row[1:]) for row in rows}

    def save_draft(self, exercise_id: int, letter: str, draft: Draft) -> None:
        self.execute("REPLACE INTO drafts VALUES (?, ?, ?, ?)", exercise_id, letter, *draft)

    def _decode_event(self, row: tuple[Any, ...]) -> PracticeEvent:
        """Return the event in `row`, which has the columns in `EVENT_COLUMNS`."""
        part, action, timestamp, raw_answer, verdict, display_text, note, traps, credit = row
        try:
            trap_ids = msgspec.json.decode(traps, type=tuple[str, ...])
        except msgspec.DecodeError as error:
            raise self.build_field_error("events.traps", error) from None
        return PracticeEvent(
            part, action, timestamp, raw_answer, verdict, display_text, note, trap_ids, credit
        )

    def _initialize(self) -> None:
        self.fetch_rows("PRAGMA synchronous = FULL")
        if self._is_new():
            with self.open_transaction():
                if self._is_new():
                    self.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                    self._migrate()
        if (application_id := self.fetch_rows("PRAGMA application_id")[0][0]) != APPLICATION_ID:
            message = f"This is not a Drillbook history: its application_id is {application_id}."
            remedy = "Name another file with --history."
            raise HistoryError(message, self.location, remedy)
        if (version := self.fetch_rows("PRAGMA user_version")[0][0]) > SCHEMA_VERSION:
            message = (
                f"A newer Drillbook wrote this history: its user_version is {version}, "
                f"and the maximum is {SCHEMA_VERSION}."
            )
            remedy = "Upgrade Drillbook, or name another file with --history."
            raise HistoryError(message, self.location, remedy)
        if version < SCHEMA_VERSION:
            with self.open_transaction():  # A damaged file is rolled back to its old version.
                self._migrate()
                self._check_tables()
        self._check_tables()
        self._set_owner_only_mode()
        self._use_write_ahead_log()

    def _migrate(self) -> None:
        """Upgrade the file to `SCHEMA_VERSION`. Requires a transaction."""
        for migration in MIGRATIONS[self.fetch_rows("PRAGMA user_version")[0][0] :]:
            for statement in migration.split(";"):
                self.execute(statement)
        self.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def _check_tables(self) -> None:
        for table in TABLES:  # Detect damage at start-up, not on a later request.
            self._check_columns(table)
            self.fetch_rows(f"SELECT * FROM {table} LIMIT 1")

    def _check_columns(self, table: str) -> None:
        actual = [row[1] for row in self.fetch_rows(f"PRAGMA table_info({table})")]
        for expected_name, actual_name in zip_longest(_list_columns()[table], actual):
            if expected_name != actual_name:
                detail = f"expected the column {expected_name}, found {actual_name or 'none'}"
                field = f"{table}.{expected_name or actual_name}"
                raise self.build_field_error(field, detail if expected_name else "unknown column")

    def _set_owner_only_mode(self) -> None:
        """Make a history that other accounts can read owner-only, with its journal files."""
        for suffix in ("", "-wal", "-shm"):
            # A journal may not exist, and some file systems have no modes.
            with suppress(FileNotFoundError, PermissionError):
                Path(f"{self.path.resolve()}{suffix}").chmod(OWNER_ONLY_MODE)

    def _is_new(self) -> bool:
        return not self.fetch_rows("SELECT 1 FROM sqlite_master LIMIT 1")

    def _use_write_ahead_log(self) -> None:
        """Enable WAL, for one flush a commit. This pragma ignores the busy timeout, so retry."""
        deadline = time.monotonic() + BUSY_TIMEOUT_SECONDS
        with self._translate_errors():
            while True:
                try:
                    self._connection.execute("PRAGMA journal_mode = WAL").fetchall()
                    return
                except sqlite3.OperationalError as error:
                    if (
                        _get_result_code(error) != sqlite3.SQLITE_BUSY
                        or time.monotonic() > deadline
                    ):
                        raise
                    time.sleep(0.02)

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        """Convert SQLite's errors in the block to HistoryError, with a remedy."""
        try:
            yield
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.DatabaseError as error:
            if _get_result_code(error) in (
                sqlite3.SQLITE_CORRUPT,
                sqlite3.SQLITE_NOTADB,
                sqlite3.SQLITE_ERROR,
            ):
                message, remedy = f"This history is damaged: {error}.", DAMAGED_HISTORY_REMEDY
            elif _get_result_code(error) == sqlite3.SQLITE_BUSY:
                message, remedy = "Another program has locked this history.", "Close it."
            else:
                message = f"The history cannot be used: {error}."
                remedy = "Check the disk's space and the permissions, or use --history."
            raise HistoryError(message, self.location, remedy) from None


@cache
def _list_columns() -> dict[str, list[str]]:
    """Return the column names of each table at `SCHEMA_VERSION`, in order."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(";".join(MIGRATIONS))
        return {
            table: [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
            for table in TABLES
        }


def _get_result_code(error: sqlite3.Error) -> int:
    """Return the primary result code of `error`: the low byte of its extended code."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
