"""Map the column titles of a roster or a class table to column kinds."""

import re
import unicodedata

from drillbook.common.errors import InputError, SourceLocation
from drillbook.common.tabular.reader import TabularRow

# Titles are compared after `normalize_header`. Within a kind, earlier titles take precedence.
_TITLES = {
    "sis": "sisuserid studentsisid sisid orgdefinedid",
    "id": "studentid studentnumber studentno studentnum studentidnumber idnumber sid"
    " matriculationnumber matricnumber matricno registrationnumber registration regno rollnumber"
    " rollno matrikelnummer matrikelnr matrnr idnummer candidatenumber universityid"
    " numérodidentification numéroétudiant numérodétudiant númerodeid númerodeidentificação"
    " codiceidentificativo matricola matrícula studentnummer numerid numeralbumu numerindeksu"
    " identifikačníčíslo tunnistenumero индивидуальныйномер 学号 学籍番号 idナンバー 학번"
    " uid id userid",
    "login": "sisloginid loginid login username netid anmeldename benutzername nomdutilisateur"
    " nombredeusuario gebruikersnaam логин",
    "email": "email emailaddress studentemail mail emailadresse adressedecourriel courriel"
    " direccióndecorreo correoelectrónico indirizzoemail endereçodeemail emailadres"
    " адресэлектроннойпочты",
    "canvas": "canvasid canvasuserid",
    "moodle": "identifier",
    "name": "name fullname studentname displayname vollständigername nomcomplet nombrecompleto"
    " nomecompleto volledigenaam naam imięinazwisko celéjméno полноеимя фио 姓名 氏名",
    "first": "firstname givenname forename first vorname prénom nombre nome voornaam imię"
    " křestníjméno jméno förnamn fornavn etunimi keresztnev keresztnév имя імя 名",
    "last": "lastname surname familyname last nachname familienname nomdefamille nom apellidos"
    " apellido cognome sobrenome apelido achternaam nazwisko příjmení efternamn etternavn"
    " efternavn sukunimi vezetéknév фамилия прізвище 姓",
    "role": "role roles rolle rollen rôle rôles rol ruolo ruoli papel papéis rola роль роли",
    "groups": "groups group gruppen gruppe groupes groupe grupos grupo gruppi groepen grupy"
    " skupiny группы",
    "sheet": "sheet sheetcode sheetid papercode version",
    "time": "completiontime timestamp submitted submittedat submissiontime",
    "part": "part partid question",
    "problem": "problem",
    "answer": "answer response",
}
_KINDS = {title: kind for kind, titles in _TITLES.items() for title in titles.split()}
_MAX_TITLE_LENGTH = 80
# The value of an option that names a column, to say that there is none.
NO_COLUMN = "none"
# Moodle fills at least this many columns of a grading worksheet, before any text a student typed.
MOODLE_COLUMN_COUNT = 7
# "Participant 42" in any language, but not an id such as s123.
_PARTICIPANT = re.compile(r"(?:\D*[^\dA-Za-z]\D*|\D{5,})(\d+)")
_PROMPT_PREFIX = re.compile(r"^(please)?(whatis|enter|type)?(your)?")


def normalize_header(title: str) -> str:
    """Return `title` without case, spaces, punctuation, a bracketed hint or "What is your"."""
    text = unicodedata.normalize("NFC", title[:_MAX_TITLE_LENGTH]).casefold()
    stripped = re.sub(r"(?<=\w)\s*\(.*\)|[\W_]", "", text)
    return _PROMPT_PREFIX.sub("", stripped)


def get_column_kind(title: str) -> str | None:
    """Return the kind of `title` without the context of a header row, or None if unknown."""
    return "id" if normalize_header(title) == "student" else _KINDS.get(normalize_header(title))


def parse_participant_number(identifier: str) -> str:
    """Return the number in a Moodle worksheet's `identifier` cell, or "" if it is not one."""
    match = _PARTICIPANT.fullmatch(identifier)
    return match[1] if match else ""


def find_columns(header: TabularRow, file_name: str) -> dict[str, int]:
    """Return the column index of each kind in `header`. `file_name` is used in errors."""
    titles = [normalize_header(cell) for cell in header.cells]
    kinds = _KINDS | _infer_kind_overrides(set(titles))
    columns: dict[str, int] = {}
    for title, kind in kinds.items():
        if kind and title in titles:
            if kind == "id" and titles.count(title) > 1:
                raise InputError(
                    f"Two columns are named '{header.cells[titles.index(title)]}'.",
                    SourceLocation(file_name, header.line),
                    "Rename or delete one.",
                )
            columns.setdefault(kind, titles.index(title))
    if "first" in columns and "last" not in columns and "name" in titles and "vorname" in titles:
        columns["last"] = columns.pop("name")  # In German, Name beside Vorname is the surname.
    return columns


def _infer_kind_overrides(titles: set[str]) -> dict[str, str]:
    """Return the kinds of titles such as `ID` and `Student`, which differ between exports."""
    has_canvas_titles = titles & {"sisuserid", "sisloginid"} or {"student", "section"} <= titles
    if "id" in titles and has_canvas_titles:  # Canvas gradebook
        return {"id": "canvas", "student": "name"}
    if {"studentid", "studentsisid"} <= titles:  # Canvas New Analytics
        return {"studentid": "canvas"}
    if {"starttime", "completiontime"} <= titles:  # Microsoft Forms counts responses in `ID`.
        return {"id": "", "student": "id"}
    if {"id", "bewertung", "bestwertung"} <= titles:  # Moodle's grading worksheet in German.
        return {"id": "moodle"}
    if {"registration", "id"} <= titles:  # R/exams, whose `id` is a login.
        return {"id": "login"}
    if "identifier" in titles and "grade" not in titles:  # Not Moodle's grading worksheet.
        return {"identifier": "id"}
    has_id = any(_KINDS.get(title) == "id" for title in titles)
    return {"student": "name" if has_id else "id"}
