"""Marks that Markdown would take for markup, where they are plainly text: 2*3*4, __init__.

Each pattern starts with its mark and looks behind afterwards, which keeps a search fast.
"""

_LETTER = "[a-zA-ZÀ-ÖØ-öø-ɏα-ωΑ-Ω]"
# A slot's two marks are here too, so that a value is an operand.
_ENDS_OPERAND = r"[a-zA-Zα-ωΑ-Ω0-9²³)\]$.\ue001]"
_STARTS_OPERAND = r"(?:[a-zA-Zα-ωΑ-Ω0-9(\[$√\ue000]|[-−.]\d)"

EMPHASIS_IN_A_WORD = "|".join(
    [
        rf"\*(?<![\w)\].*]\*)(?P<more>\*?\*?){_LETTER}+\*(?P=more)(?!\*)",  # *n*th
        r"\*(?<=\bp\*)K\*",  # p*K*a
        rf"\*(?<=\d\*){_LETTER}\*(?![\w(*])",  # 2*x*
        rf"\*(?<={_LETTER}{{3}}\*){_LETTER}+\*(?![\w(*])",  # habl*o*
        rf"\*(?<={_LETTER}\*)\*(?:(?<=\w\w\*\*)|(?!\w\*\*\w\b)){_LETTER}+\*\*",  # ge**mach**t
    ]
)
"""Stars that touch a word and are emphasis all the same. Try these before `LITERAL`."""

_STARS = (
    rf"\*(?<={_ENDS_OPERAND}\*)\*?(?={_STARTS_OPERAND})",  # 2*3, x**2
    r"\*(?<=[)\]]\*)(?=[|+∪])",  # (ab)*|c
    r"\*(?<=[(\[]\*)(?=[)\],])",  # COUNT(*)
    r"""\*(?<=(?P<quote>["'])\*)\*?(?=(?P=quote))""",
    r"\*(?<=/\*)\*?(?=\s)|\*(?<=\s\*)(?=/(?:\s|$))|\*\.\*",  # /* a comment */
)
# Not `all`, `and`, `or` or `not`, which are more often meant to be bold.
_SPECIAL_NAMES = (
    "init|new|del|main|name|file|doc|dict|class|slots|str|repr|len|iter|next|call|eq|ne|lt|le|gt|ge"
    "|hash|bool|int|float|enter|exit|contains|reversed|format|future|version|author|module|bases"
    "|mro|builtins|import|pycache|proto|annotations|abs|neg|copy|deepcopy|index|func|attribute"
    "|(?:get|set|del)(?:item|attr|attribute)?|[ri]?(?:add|sub|mul|matmul|truediv|floordiv|mod|pow)"
    "|FILE|LINE|DATE|TIME|DIR|CLASS|FUNCTION|[a-zA-Z]+(?:_[a-zA-Z]+)+"
)
SPECIAL_NAME = rf"__(?<!\w__)(?:{_SPECIAL_NAMES})__(?!_)"
"""Where one of these is, the words between other underscores are names too."""

_UNDERSCORES = (
    SPECIAL_NAME,
    r"__(?<=\w\.__)\w+__|__[a-z]+__(?=\(|\.py\b)",
    r"___(?<!____)_*+(?:(?<![^\W_]___)(?!\w[^_\n]*___(?!\w))|(?=ing\b|ed\b|s\b))",  # A blank.
)
_VARIABLE = r"(?:[A-Za-z_]\w*+|\{[A-Za-z_][\w:-]++\}|\([a-z]{2}[a-z -]*\))"
_JOINS = r"""[^\s$\\^{}]{0,40}?(?:[/:=+,.;(\[_*&|<>"]|(?<=[\w}]{2})-)"""
_TOUCHES = r"(?<=[A-Z]{3})(?=\$[A-Z]{3})|(?<=\})(?=\$\{)"
_COUNTRY = r"\b(?:US|AU|CA|NZ|HK)"
_DOLLARS = (
    rf"\${_VARIABLE}(?:(?:{_JOINS}|{_TOUCHES})\${_VARIABLE})+",  # $HOME/$USER, $a+$b
    r"\$(?<=\d\$)(?=[,./;)–-][^$\\^_=]*\d\$)",  # 5$/10$
    rf"""\$(?=\d[^$\\^_=]*(?:\s[(\[“"]|{_COUNTRY})\$)""",  # $5 (in US$)
    r"\$(?=\d[^$\\^_=]* [^$\\^_=]*\w\$[_^])",  # $5 for CO$_2$
    r"\$(?:(?<=\(\$)[\w']{1,8}\)|\)|/[a-z]+\b)(?![$\\^_])",  # ($m), (in $), $/kg
    rf"\$(?<={_COUNTRY}\$)(?![\w\\^{{])",
)

LITERAL = "|".join([*_STARS, *_UNDERSCORES, *_DOLLARS])
