"""The headings that class lists use, and what each one means."""

import re
import unicodedata

_NUMBER = re.compile(r"#|n°|\b(?:number|num|nbr|nr|numero)\b")


def key(heading: str) -> str:
    """A heading without its case, accents, spacing and punctuation; "number" and # are "no"."""
    letters = unicodedata.normalize("NFKD", heading).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[\W_]", "", _NUMBER.sub("no", bare)).replace("number", "no")


def _keys(headings: str) -> frozenset[str]:
    return frozenset(key(heading) for heading in headings.split(","))


_INSTITUTION_IDS = _keys("""
    student id, student no, student id no, student code, id no, sid, stu id, std id, learner id,
    pupil id, university id, campus id, emplid, sis user id, sis id, org defined id,
    roll, roll no, class roll, class roll no, university roll no, registration no, registration id,
    reg no, regd no, register no, enrolment no, enrollment no, admission no, index no,
    matric, matric no, matriculation no, usn, prn,
    matrikelnummer, matrikel no, matrikel, matr no, mtknr, id-nummer, studentnummer,
    no étudiant, no d'étudiant, no de l'étudiant, code étudiant, matricule, no d'identification,
    matrícula, no de matrícula, no de id, no de estudiante, código de estudiante, carné, legajo,
    no de identificação, no de aluno, nr albumu, nr indeksu, öğrenci no, öğrenci numarası,
    nim, mssv, mã sinh viên, mã sv, номер студента, номер зачётной книжки, индивидуальный номер,
    学号, 學號, 学籍番号, 学生番号, 학번, الرقم الجامعي, رقم الطالب, अनुक्रमांक, रोल नंबर, রোল, রোল নম্বর
""")
_LOGINS = _keys("""
    username, user id, login, login id, sis login id, netid, uid, benutzername, anmeldename,
    identifiant, nom d'utilisateur, usuario, nombre de usuario, логин, 用户名
""")
_EMAILS = _keys("""
    email, email address, student email, email id, mail, e-mail-adresse, courriel,
    adresse de courriel, correo, correo electrónico, dirección de correo, endereço de email,
    адрес электронной почты, 邮箱
""")
STUDENT = _keys("student, candidate, pupil, learner, étudiant, estudiante, alumno, aluno, студент")
"""These head names in some lists and ids in others."""

_EXAM_NUMBERS = _keys("candidate no, candidate id, exam no, hall ticket no")
_ANONYMOUS_IDS = _keys("""
    cand no, candidate code, examination no, exam id, exam code, exam candidate no, anonymous id,
    anonymous no, anonymous code, anonymous marking no, anonymous marking code, anon id, anon no,
    anonymity no, blind id, blind grading no, blind grading id, prüfungsnummer, kandidatennummer,
    kandidatnummer, no de candidat, no candidat, no d'anonymat, no anonymat, no de candidato,
    考号, 准考证号, 受験番号, 수험번호
""")
CANDIDATE_NUMBERS = _EXAM_NUMBERS | _ANONYMOUS_IDS | _keys("candidate")

IDS = (
    _INSTITUTION_IDS,
    _keys("id"),
    _EXAM_NUMBERS,
    STUDENT,
    _LOGINS,
    _EMAILS,
    _ANONYMOUS_IDS,
)
"""The best kind of id comes first. A serial number is none: it changes when a student joins."""

LAST_FIRST = _keys("""
    last first, last name first name, name last first, student name last first, last first middle,
    surname first name, surname forename, surname given name, family name given name
""")
FULL_NAME = LAST_FIRST | _keys("""
    full name, student name, student's name, students name, student full name, name of student,
    name of the student, candidate name, candidate's name, name of candidate, name of the candidate,
    pupil name, learner name, display name, name surname, first and last name, vollständiger name,
    name vorname, nom complet, nom et prénom, nom prénom, prénom nom, nombre completo,
    nombre y apellidos, apellidos y nombre, apellidos y nombres, apellidos nombre, nome completo,
    nome do aluno, cognome e nome, nome e cognome, imię i nazwisko, nazwisko i imię, ad soyad,
    adı soyadı, họ và tên, họ tên, фио, 姓名, 学生姓名, 氏名, 성명, اسم الطالب, الاسم الكامل
""")
NAME = _keys("name, names, nom, nombre, nombres, nome, naam, nama, имя, 名前, 이름, الاسم, नाम, নাম")
"""A whole name when alone, but the other half beside "Surname" or "Vorname"."""

GIVEN = _keys("""
    first name, first names, first, given name, given names, forename, forenames, fname,
    student first name, vorname, prénom, voornaam, imię, ad, adı, tên, 名, الاسم الأول
""")
MIDDLE = _keys("middle name, middle names, middle, middle initial, tussenvoegsel, отчество")
FAMILY = _keys("""
    last name, last, surname, family name, lname, student last name, nachname, familienname,
    nom de famille, apellido, apellidos, primer apellido, apellido paterno, sobrenome, apelido,
    cognome, achternaam, nazwisko, soyad, soyadı, họ, họ đệm, họ lót, фамилия, 姓, 성, اسم العائلة
""")
SECOND_FAMILY = _keys("segundo apellido, apellido materno")
FAMILY_FIRST = _keys("họ, họ đệm, họ lót, 姓, 성")
UNSPACED = _keys("姓, 성")

ANY_ID = frozenset().union(*IDS)
ANY_NAME = FULL_NAME | NAME | STUDENT | GIVEN | MIDDLE | FAMILY | SECOND_FAMILY


def meaning(heading: str) -> str:
    """The heading's key, ignoring a remark in brackets if the whole is not known."""
    whole = key(heading)
    return (
        whole if whole in ANY_ID or whole in ANY_NAME else key(re.sub(r"\([^()]*\)", "", heading))
    )
