"""Rosters from other systems, in other languages and encodings, and with named columns."""

import pytest

from drillbook.common.errors import InputError
from drillbook.common.tabular.roster import Student, read_roster
from drillbook.common.tabular.roster_columns import RosterOptions

ROW = "Pat,Sample,5550001,pat@example.edu"
EXPORTS = {
    "Brightspace": "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator\n"
    "#5550001,#psample,Sample,Pat,pat@example.edu,#",
    "R/exams": "registration;name;id\n5550001;Pat Sample;psample",
    "German": f"[[id]],Vorname,Nachname,Matrikelnummer,E-Mail-Adresse\n7,{ROW}",
    "German surname": "Name;Vorname;Matrikelnr.\nSample;Pat;5550001",
    "French": f"Prénom,Nom,Numéro d’identification,Adresse de courriel,Groupes\n{ROW},",
    "Spanish": f"Nombre,Apellido(s),Número de ID,Dirección de correo,Grupos\n{ROW},",
    "Russian": f"Имя,Фамилия,Индивидуальный номер,Адрес электронной почты\n{ROW}",
    "roles": f"Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Rollen\n{ROW},Teilnehmer/in\n"
    "Al,Ng,,al@example.edu,Trainer/in",
}


def parse_roster(tmp_path, text, file_encoding="utf-8", **options):
    (tmp_path / "r.csv").write_text(text, encoding=file_encoding)
    return read_roster(tmp_path / "r.csv", RosterOptions(**options))


@pytest.mark.parametrize("text", EXPORTS.values(), ids=EXPORTS)
def test_an_export_gives_the_student_number_and_full_name(tmp_path, text):
    assert [(s.id, s.name) for s in parse_roster(tmp_path, text)] == [("5550001", "Pat Sample")]


def test_a_moodle_worksheet_in_an_unknown_language_is_read_by_its_cells(tmp_path):
    text = "Azonosító,Teljes név,Cím,A,B,C,D\nRésztvevő 42,Pat Sample,pat@example.edu,,,,\n"
    expected = Student("pat@example.edu", "Pat Sample", "pat@example.edu", ("moodle:42",))
    assert parse_roster(tmp_path, text) == (expected,)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"First name,Surname,Kennung,Email\n{ROW}", "'Kennung'.*--id-column"),
        (f"Ad,Soyad,id,Email\n{ROW}", "'Ad'.*--name-column"),
        ("Ad,Soyad,Okul\nPat,Sample,5550001", "--id-column"),
        (
            f"First name,Last name,ID number,Email address,Groups\n{ROW},\nAl,Ng,,al@example.edu,",
            "r.csv:3: .*may be staff",
        ),
    ],
)
def test_an_ambiguous_roster_is_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=f"(?s){message}"):
        parse_roster(tmp_path, text)


def test_options_name_the_columns(tmp_path):
    text = f"Liste\nAd,Soyad,Okul,Posta\n{ROW}"
    students = parse_roster(tmp_path, text, id_column="okul", name_columns=("Ad", "Soyad"))
    assert students == (Student("5550001", "Pat Sample", "pat@example.edu"),)
    with pytest.raises(InputError, match=r"(?s)--id-column is 'Oku'.*Did you mean 'Okul'"):
        parse_roster(tmp_path, text, id_column="Oku")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Jiří Dvořák", "cp1250"),
        ("Kamiński", "cp1250"),
        ("Łukasz", "cp1250"),
        ("Kučera", "cp1250"),
        ("Erdős", "cp1250"),
        ("Анна Ли", "cp1251"),
        ("Yılmaz", "cp1254"),
        ("Søren", "cp1252"),
    ],
)
def test_an_ambiguous_encoding_must_be_named(tmp_path, name, encoding):
    text = f"id,name\n1,{name}\n"
    with pytest.raises(InputError, match=r"(?s)r.csv:2: .*--encoding"):
        parse_roster(tmp_path, text, encoding)
    assert parse_roster(tmp_path, text, encoding, encoding=encoding)[0].name == name


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_an_unambiguous_encoding_needs_no_option(tmp_path, encoding):
    name = "José Núñez Müller Conceição"
    assert parse_roster(tmp_path, f"id,name\n1,{name}\n", encoding)[0].name == name


@pytest.mark.parametrize(("encoding", "message"), [("rot13", "not a text"), ("ascii", "not valid")])
def test_a_wrong_encoding_is_refused(tmp_path, encoding, message):
    with pytest.raises(InputError, match=message):
        parse_roster(tmp_path, "id,name\n1,José\n", encoding=encoding)
