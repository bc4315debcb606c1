"""Whether an answer is true or false, yes or no, or only looks so: NO is also a gas."""

import re
from difflib import get_close_matches

from quizgen.problems.markdown.lines import SlipError

TRUTHS = {"true": True, "false": False, "yes": True, "no": False}

_INITIALS = {word[0]: word for word in TRUTHS}
_SAYS_SO = {
    "tf": re.compile(r"(?i)\bt(?:rue)? ?(?:or|/) ?f(?:alse)?\b"),
    "yn": re.compile(r"(?i)\by(?:es)? ?(?:or|/) ?no?\b"),
}
_WANTS_WORDS = re.compile(
    r"(?i)(?:^|[.,:;?!] )(?:what|which|who|name|give|write|state|identify)\b"
    r"(?![^?]*\b(?:whether|if|true|false)\b)[^.?]*(?:[?:]|\b(?:symbol|formula)\b[^?]*)$"
    r"|(?:^|[.?] )(?:name|give|write|identify) (?![^.]*\bwhether\b)[^.?]*\.?$"
)


def verdict_in(line: int, typed: str, question: str) -> str | None:
    """The word of `TRUTHS` that the answer means. In full and in lower case, it is in no doubt."""
    bare = typed.strip("*_`. ")
    word = _INITIALS.get(bare.lower(), bare.lower())
    if word not in TRUTHS:
        return None
    says_so = any(word[0] in pair and sign.search(question) for pair, sign in _SAYS_SO.items())
    if bare == word or says_so:
        return word
    if bare == "NO" or len(bare) == 1 or _WANTS_WORDS.search(question):
        choice = "yes or no" if word in ("yes", "no") else "true or false"
        raise SlipError(
            line,
            f"`{bare}` can be read two ways. For a choice of {choice}, write `Answer: {word}`. "
            f"For students to write {bare}, write `Model answer: {bare}`.",
        )
    return word


def refuse_near_miss(line: int, typed: str) -> None:
    """A mistyped verdict or an option's letter must not quietly become an essay."""
    word = typed.strip("*_`. ").lower()
    advice = "If it is to be marked by hand, write `Model answer:`."
    if re.match(r"(?:true|false)\b", word):
        raise SlipError(line, f"put the reason on a `Solution:` line. {advice}")
    if near := get_close_matches(word, ["true", "false"], cutoff=0.75):
        raise SlipError(line, f"did you mean `{near[0]}`? {advice}")
    if re.fullmatch(r"\(?[a-h](?:[.)].*|(?:(?:,| and) ?[a-h])*)", word):
        raise SlipError(
            line,
            "if this is an option's letter, list the options above it, each on a line that starts "
            f"with `A.`, `B.` and so on. {advice}",
        )
