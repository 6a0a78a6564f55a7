"""Running orders as producers really keep them."""

import openpyxl
import pytest

from catch21_control.errors import Problem
from catch21_seeds import SEEDS
from catch21_ui.day.episode import Contestant, Episode
from catch21_ui.day.importing import import_running_order

HEADINGS = "Episode,Edition,Contestant 1,Contestant 2,Contestant 3"
DAY = [
    Episode(
        "101", "season2", "show", ("Zoë D’Arcy", "Ben", "Cy"), ("ZOH-ee", "", ""), (), "Monday"
    ),
    Episode("102", "celebrity", "show", ("Dee", "Eli", "Fay"), ("", "EE-lie", ""), (), "blank"),
]


@pytest.fixture
def read(tmp_path):
    def imported(text, encoding="utf-8"):
        path = tmp_path / "day.csv"
        path.write_bytes(text.encode(encoding))
        return import_running_order(path)

    return imported


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (
            "Episode,Edition,Contestant 1,Say 1,Contestant 2,Say 2,Contestant 3,Question stack\n"
            "101,season2,Zoë D’Arcy,ZOH-ee,Ben,,Cy,Monday\n102,celebrity,Dee,,Eli,EE-lie,Fay,blank",
            "utf-8-sig",
        ),
        (
            "Monday, stage 4\r\n\r\nEP #;RULESET;Player A;Pronunciation;Player B;Pronunciation;"
            "Player C;Stack\r\n101.0;Season 2;Zoë D’Arcy;ZOH-ee;Ben;-;Cy;Monday\r\n;;;;;;;\r\n"
            "LUNCH;;;;;;;\r\n#102;Celebrity Edition;Dee;;Eli;EE-lie;Fay;Host cards\r\n",
            "cp1252",
        ),
        (
            "Ep no.\tSeason\tSeat\tName\tSpoken name\tQuestions\n101\t2\t3\tCy\t\tMonday\n"
            "\t\t1\tZoë D’Arcy\tZOH-ee\t\n101\t2\t2\tBen\t\t\n"
            "102\tceleb\t\tDee\t\tblank\n\t\t\tEli\tEE-lie\t\n\t\t\tFay\t\t\n",
            "utf-16",
        ),
        (
            "No.,Format,Contestants,Spoken name 1,Contestant 2 pronounced,Stack\n"
            '101,S2,"Zoë D’Arcy, Ben and Cy",ZOH-ee,,Monday\n'
            '102,Celebrity,"Dee\nEli\nFay",,EE-lie,blank\n',
            "utf-8",
        ),
        (
            "Episode,Edition,Player,Player,Player,Pronunciations,Stack\n"
            "101,2,Zoë D’Arcy,Ben,Cy,ZOH-ee; -; -,Monday\n102,celeb,Dee,Eli,Fay,-; EE-lie; -,blank",
            "utf-8",
        ),
    ],
    ids=[
        "plain",
        "from Excel, with a title and a lunch",
        "a row a contestant",
        "names in a cell",
        "said in a cell",
    ],
)
def test_each_layout_gives_the_same_day(read, text, encoding):
    assert read(text, encoding).episodes == DAY


def test_a_workbook_is_read_from_the_sheet_that_has_the_headings(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Call times", "07:00"])
    sheet = book.create_sheet("Running order")
    sheet.append([*HEADINGS.split(","), "Prize", "Prize value", "Chip twice", "Answer clock"])
    sheet.append([101, "$50,000 Week", "李明", "007", "<b>", "A trip", 1200, True, 7.5])
    sheet["G2"].number_format = '"$"#,##0.00'
    book.save(tmp_path / "day.xlsx")
    (episode,) = import_running_order(tmp_path / "day.xlsx").episodes
    assert (episode.number, episode.edition) == ("101", "week50k")
    assert episode.names == ("李明", "007", "<b>")
    assert (episode.prize, episode.prize_value) == ("A trip", "1200")
    assert episode.house == {"chip_twice": "yes", "answer_s": "7.5"}


def test_a_ruleset_file_is_found_beside_the_spreadsheet(read, tmp_path):
    (tmp_path / "ours.toml").write_bytes((SEEDS / "rulesets" / "revival.toml").read_bytes())
    (episode,) = read(f"{HEADINGS},House rules\n1,ours.toml,A,B,,arm = manual").episodes
    assert episode.edition == str(tmp_path / "ours.toml")
    assert (episode.empty_seats, episode.house) == ([3], {"arm": "manual"})


def test_whatever_is_assumed_or_passed_over_is_said(read):
    imported = read(f"{HEADINGS},Name\n009,revival,A,B,C,The pilot\nLunch,,,,,\n,,D,E,F,")
    assert [(each.number, each.edition) for each in imported.episodes] == [
        ("009", "revival"),
        ("010", "revival"),
    ]
    assert imported.remarks == [
        "Columns not used: “Name”.",
        "Row 3 is not an episode, and was passed over.",
        "Row 4 names no edition: it is Revival, as above.",
    ]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f"{HEADINGS}\n1,season9,A,B,C", "Row 2 .* no edition “season9”"),
        (f"{HEADINGS}\n1,Season 2 (Celebrity),A,B,C", "Row 2 .* no edition"),
        (f"{HEADINGS}\n1,gone.toml,A,B,C", "Row 2 .*gone.toml cannot be read"),
        (
            f"{HEADINGS}\n1,s1,A,B,C\n\n1,s2,D,E,F",
            "Row 4 .* Episode 1 is in the running order twice",
        ),
        (f"{HEADINGS}\n1,s1,A,B,{'x' * 65}", "Row 2 .* limit of 64 characters"),
        (f"{HEADINGS}\n1,s1,A,B,#REF!", "Row 2 .* spreadsheet error #REF!"),
        (f"{HEADINGS},Value\n1,s1,A,B,C,about 600", "Row 2 .*“about 600” is not a sum of money"),
        (f"{HEADINGS},Pronunciation\n1,s1,A,B,C,bee", "Row 2 .* Whose name is said “bee”"),
        (f"{HEADINGS},Mode\n1,s1,A,B,C,maybe", "Row 2 .* casual, rehearsal or show"),
        (f"{HEADINGS},Settings\n1,s1,A,B,C,mode=casual", "Row 2 .* not a house setting"),
        (f"{HEADINGS},Seed\n1,s1,A,B,C,4", "Row 2 .* seeded shoe"),
        (f"{HEADINGS},Contestant 4\n1,s1,A,B,C,D", "Row 1 .* three seats"),
        (f"{HEADINGS},Ruleset\n1,s1,A,B,C,s2", "Row 1 .*“Edition” and “Ruleset” mean the same"),
        ("Episode,Name\n1,A\n1,B\n1,C\n1,D", "Row 5 .* fourth contestant"),
        ("Episode,Edition,Name\n1,s1,A\n1,s2,B", "Row 3 .*“s2” differs from “s1”"),
        ('Episode,Players\n1,"A, B, C, Jr."', "Row 2 .* part them with semicolons"),
        ("Question,Answer\nWhy?,Because", "no row of headings"),
        (HEADINGS, "no episodes"),
        ("", "empty"),
        (HEADINGS + "\n,s1,A,B,C" * 201, "limited to 200 episodes"),
        ("x" * 2_100_000, "limit of 2 MB"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_fault_is_named_with_its_row(read, text, complaint):
    with pytest.raises(Problem, match=complaint):
        read(text)


def test_every_fault_is_named_at_once(read):
    with pytest.raises(Problem) as raised:
        read(f"{HEADINGS},Value,Mode\n1,s9,A,B,C,lots,\n2,s1,A,B,C,,\n2,s1,A,B,#REF!,,maybe")
    faults = str(raised.value).split("\n")
    assert [fault.split()[1] for fault in faults] == ["2", "2", "4", "4", "4"]


@pytest.mark.parametrize(
    "text",
    [
        "Episode,Seat,First name,Last name\n1,1,Ana,Ash\n1,2,Ben,Birch\n1,3,Cy,Cedar",
        "Episode,First name,Last name\n,Ana,Ash\n１,Ben,Birch\n1,Cy,Cedar",
        "Surname,Given name\nAsh,Ana\nBirch,Ben\nCedar,Cy",
        "Episode,Name,Full name\n1,Ana,Ana Ash\n1,Ben,Ben Birch\n1,Cy,Cy Cedar",
        "First name,Surname,First name,Surname,First name,Surname\nAna,Ash,Ben,Birch,Cy,Cedar",
        "Last,First,Last,First,Last,First\nAsh,Ana,Birch,Ben,Cedar,Cy",
        "First name 1,Last 1,Player 2,Surname,Player 3,Surname\nAna,Ash,Ben,Birch,Cy,Cedar",
        "Contestants,Legal names\nAna; Ben; Cy,Ana Ash; Ben Birch; Cy Cedar",
    ],
)
def test_first_names_go_on_air_and_whole_names_on_the_paperwork(read, text):
    legal = ("Ana Ash", "Ben Birch", "Cy Cedar")
    assert read(text).episodes == [
        Episode("1", "season1", "show", ("Ana", "Ben", "Cy"), legal=legal)
    ]


def test_two_of_one_first_name_are_told_apart_by_an_initial(read):
    (episode,) = read("First name,Last name\nSam,Ash\nSam,Birch\nCy,Cedar").episodes
    assert episode.names == ("Sam A.", "Sam B.", "Cy")


@pytest.mark.parametrize(
    ("headings", "cells", "value"),
    [
        ("Value", "$599.99", "599.99"),
        ("Value", "4.55E+01", "45.50"),
        ("Value", "€600", "600EUR"),
        ("Value (€)", "600", "600EUR"),
        ("Prize value in GBP", "5.5", "5.50GBP"),
        ("Value,Currency", '"599,99 €",euros', "599.99"),
    ],
)
def test_a_value_keeps_its_cents_and_its_currency(read, headings, cells, value):
    (episode,) = read(f"{HEADINGS},{headings}\n1,Revival (2019),A,B,C,{cells}").episodes
    assert (episode.edition, episode.prize_value) == ("revival", value)


@pytest.mark.parametrize(
    "text",
    [
        "Ep,Tape time,Air date,Contestant 1,City,State,Bio,Photo 1,Contestant 2,City,State,Bio,"
        "Contestant 3,Stand-by,Stand-by home town,Notes\n"
        "7,10:30,3/4/2027,Ana,Reno,NV,Keeps bees,ana.jpg,Ben,,,,Cy,Dee,Ely,Cy: needs a stool\n"
        "12:30,12:30,,,,,,,,,,,,,,Lunch",
        "Ep,Time,TX,Seat,Name,Home town,Fun fact,Headshot,Comments\n"
        '7,10:30,3/4/2027,1,Ana,"Reno, NV",Keeps bees,ana.jpg,\n7,10:30,,2,Ben,,,,\n'
        "7,,,3,Cy,,,,needs a stool\n7,,,Stand-by,Dee,Ely,,,",
    ],
)
def test_what_the_office_typed_is_kept(read, tmp_path, text):
    imported = read(text)
    (episode,) = imported.episodes
    photo = str(tmp_path / "ana.jpg")
    assert episode.contestant(1) == Contestant("Ana", "", "", "Reno, NV", "Keeps bees", photo)
    assert episode.standbys == (Contestant("Dee", town="Ely"),)
    kept = (episode.tape_time, episode.air_date, episode.notes)
    assert kept == ("10:30", "3/4/2027", "Cy: needs a stool")
    assert "Row 2 names the file “ana.jpg”, which is not there." in imported.remarks


def test_what_cannot_go_on_air_is_kept_in_the_notes(read):
    long = "x" * 121
    (episode,) = read(f"{HEADINGS},About 1,Home town\n1,s1,A,B,C,{long},Reno").episodes
    assert (episode.about, episode.towns) == (("", "", ""), ("", "", ""))
    assert episode.notes == f"Home town: Reno / A: {long}"


def test_a_season_may_be_numbered_in_words(read):
    order = read(f"{HEADINGS}\n1,Season One,A,B,C\n2,Series three (2010),D,E,F")
    assert [episode.edition for episode in order.episodes] == ["season1", "season3"]
