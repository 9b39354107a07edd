"""Random expressions that favour edge cases: ties, signs, empty values and mixed types."""

import random
import re
import struct
import unicodedata
from collections.abc import Callable

TEMPLATES = {
    "spelling": """
        <float>; <float>; <float>; <text>; <text>; <text>; <value>; <value>; str(<value>);
        print(<value>, <value>, sep=<word>); <dict>.items(); <dict>.keys(); <range>;
        float(str(<float>)); int(<numeral>); float(<numeral>); int(<numeral>, 16);
        '%s|%5r|%-4.2s|%%' % (<value>, <word>, <word>); '%d %+05i %.3d' % (<small>, <int>, <small>);
        '%.2f %e %g %08.1f' % (<float>, <float>, <float>, <float>); <word> % <value>""",
    "arithmetic": """
        <number> <op> <number>; <number> <op> <number>; <int> <op> <int>; <float> <op> <float>;
        <int> / <int>; <float> // <number>; <float> % <number>; <small> ** <small>;
        abs(<float>) ** <small>; 2.5 ** <float>; <value> <op> <word>; <sequence> + <sequence>;
        <sequence> * <small>; <small> * <sequence>; sorted(<set> <setop> <set>); <dict> | <dict>;
        round(<float>); round(<float>, <small>); round(<tie>, <small>); round(<int>, <small>);
        round(<float>, <small> * 40); round(<small> * 25, -1); -<value>; +<value>; abs(<value>);
        int(<value>); float(<value>); bool(<value>); <value> and <value> or <value>;
        sum([<number>, <number>]); sum([<small>, True, <small>*.5, <small>*.25], <small>)
        """,
    "ordering": """
        <number> <cmp> <number>; <int> <cmp> <int> * 1.0; <text> <cmp> <text>; <word> <cmp> <word>;
        <value> <cmp> <value>; <pair> <cmp> <pair>; <numbers> <cmp> <numbers>; <set> <cmp> <set>;
        <dict> == <dict>; <dict>.keys() <cmp> <set>; <range> == <range>; <small> in <range>;
        <small> <cmp> <small> <cmp> <small>; float('nan') <cmp> <number>; <value> in <sequence>;
        <word> not in <word>; <value> in <set>; <value> in <dict>; sorted(<numbers>);
        sorted(<numbers>, reverse=True); sorted([<pair>, <pair>, <pair>, <pair>]); sorted(<text>);
        sorted([<word>, <word>, <word>, <word>], key=len, reverse=<bool>); min(<numbers>);
        sorted([<value>, <value>]); max(<numbers>, key=abs, default=0); max(<value>, <value>)""",
    "slicing": """
        <sequence>[<bound>:<bound>]; <sequence>[<bound>:<bound>:<bound>]; <sequence>[<small>];
        <text>[<bound>:<bound>:<bound>]; <range>[<bound>:<bound>:<bound>]; <value>[<value>];
        <dict>[<small>]; len(<value>); list(<range>); list(reversed(<sequence>));
        x = <numbers>\nx[<bound>:<bound>:<bound>] = <sequence>\nx;
        x = <numbers>\nx[<bound>:<bound>] = <sequence>\nx; x = <numbers>\nx.pop(<small>), x;
        x = <numbers>\nx.insert(<small>, 0)\nx; list(<word>).index('a', <small>, <small>);
        x = iter(range(9))\nlist(islice(x, <place>, <place>, 1 + <place>)), list(x);
        list(zip(<sequence>, <sequence>)); list(enumerate(<sequence>, <small>)); <text>.split();
        <word>.split(<word>); <word>.split(None, <small>); <text>.strip(); <word>.strip(<word>);
        <word>.count(<word>); <word>.join(<text>); <word>.startswith((<word>, <word>))""",
}

# Not in this list: characters that one version of Unicode has assigned and another has not.
CHARACTERS = "ab '\"\\\n\t\r\0\x1b\x1c\x7f\x85\xa0\xadú·€\u0301\u200b\u2028\u3000\ue000\uffff😀"
CHARACTERS += "\U000e0001\U0010ffff\udcff\udc80"
FLOATS = "0.0 -0.0 1.0 0.1 1e16 9999999999999998.0 1e-4 1e-5 1e22 1e23 5e-324 1.7e308 1e999 -1e999"
NUMERALS = "1 7 0 0 _ . e - + inf nan a 400".split() + [" "]


class Sampler:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        one_of, between = self.one_of, self.random.randint
        self.makers: dict[str, Callable[[], object]] = {
            "op": lambda: one_of("+", "-", "*", "/", "//", "%", "&", "|", "^"),
            "setop": lambda: one_of("-", "&", "|", "^"),
            "cmp": lambda: one_of("==", "!=", "<", "<=", ">", ">="),
            "bool": lambda: one_of("True", "False"),
            "small": lambda: f"({between(-6, 6)})",
            "place": lambda: between(0, 7),
            "bound": lambda: one_of("", "None", "<small>", "<small>", "<small>", "<int>"),
            "int": lambda: one_of("<small>", f"({between(-2**62, 2**62) >> between(0, 61)})"),
            "tie": lambda: f"({between(-300, 300) * 5}e{between(-4, 3)})",
            "float": lambda: f"({self.any_float()})",
            "number": lambda: one_of("<small>", "<int>", "<float>", "<tie>", "<small>*.5", "True"),
            "numbers": lambda: f"[{self.several('<number>')}]",
            "numeral": lambda: repr("".join(self.random.choices(NUMERALS, k=between(0, 4)))),
            "word": lambda: repr("".join(self.random.choices("aaú ", k=between(0, 4)))),
            "text": lambda: repr("".join(self.character() for _ in range(between(0, 6)))),
            "pair": lambda: f"({between(0, 2)}, <word>)",
            "range": lambda: f"range(<small>, <small>, {one_of('1', '2', '-1', '-3')})",
            "set": lambda: f"set([{self.several('<place>')}])",
            "dict": lambda: "{" + self.several("<place>: <word>") + "}",
            "sequence": lambda: one_of("<numbers>", "<word>", f"({self.several('<small>')})"),
            "value": lambda: one_of(
                "None", "<bool>", "<small>", "<tie>", "<word>", "<sequence>", "<dict>",
                "[<value>, <value>]", "(<value>,)",
            ),
        }  # fmt: skip

    def source(self, topic: str) -> str:
        return self.expand(self.random.choice(TEMPLATES[topic].split(";")).strip())

    def expand(self, template: str) -> str:
        return re.sub(r"<(\w\w+)>", lambda hole: self.expand(str(self.makers[hole[1]]())), template)

    def one_of(self, *choices: str) -> str:
        return self.random.choice(choices)

    def several(self, item: str) -> str:
        return f"{item}, " * self.random.randint(0, 5)

    def any_float(self) -> str:
        from_bits = repr(struct.unpack("d", self.random.randbytes(8))[0]).replace("nan", "0.5")
        everyday = repr(self.random.uniform(-1, 1) * 10 ** self.random.randint(-6, 18))
        return self.one_of(from_bits, everyday, everyday, self.one_of(*FLOATS.split()))

    def character(self) -> str:
        drawn = chr(self.random.randrange(0x3400))
        is_old = unicodedata.ucd_3_2_0.category(drawn) != "Cn"
        return drawn if is_old and self.random.random() < 0.3 else self.random.choice(CHARACTERS)
