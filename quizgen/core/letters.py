"""Counting in letters, as options, parts and a spreadsheet's columns are."""


def letter(index: int) -> str:
    """A for 0, Z for 25, then AA."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def part_letter(index: int) -> str:
    return letter(index).lower()


def index_of(letters: str) -> int:
    """The reverse of both."""
    number = 0
    for character in letters.upper():
        number = number * 26 + ord(character) - ord("A") + 1
    return number - 1
