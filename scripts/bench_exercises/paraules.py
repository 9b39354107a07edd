from . import Exercise, Mistake, paraules_main

NAMES = {
    "words": ["paraules", "mots", "words", "v"],
    "bonuses": ["extres", "bonus", "punts", "e"],
    "length": ["lletres", "caracters", "llargada", "utf8_size"],
    "best": ["millor", "best", "pos", "idx"],
    "top": ["maxim", "record", "top"],
    "out": ["resultat", "nova", "res", "ordenades"],
    "i": ["i", "j", "k"],
}
BOTH = "pos_millor reordena"

CPP = Exercise(
    file="paraules.cpp",
    parts=BOTH,
    blanks={
        **NAMES,
        "index": ["int", "int", "long", "size_t"],
        "parameters": [
            f"{way % 'std::vector<std::string>'} $words, {way % 'std::vector<int>'} $bonuses"
            for way in ["const %s&", "const %s&", "%s", "%s&"]
        ],
    },
    pieces=[
        [
            """
            int $length(const std::string& s) {
                int n = 0;
                for (unsigned char c : s) {
                    if (c < 128 || c >= 192) n++;
                }
                return n;
            }""",
            """
            int $length(const std::string& s) {
                int n = s.size();
                for (size_t $i = 0; $i < s.size(); ++$i) {
                    if ((s[$i] & 0xC0) == 0x80) --n;
                }
                return n;
            }""",
            """
            int $length(const std::string& s) {
                return std::count_if(s.begin(), s.end(), [](char c) { return (c & 0xC0) != 0x80; });
            }""",
        ],
        [
            """
            $index pos_millor($parameters) {
                $index $best = 0;
                for (size_t $i = 1; $i < $words.size(); $i++) {
                    if ($length($words[$i]) + $bonuses[$i] >
                        $length($words[$best]) + $bonuses[$best]) {
                        $best = $i;
                    }
                }
                return $best;
            }""",
            """
            $index pos_millor($parameters) {
                $index $best = 0;
                int $top = INT_MIN;
                for (size_t $i = 0; $i < $words.size(); ++$i) {
                    int score = $length($words.at($i)) + $bonuses.at($i);
                    if (score > $top) {
                        $top = score;
                        $best = $i;
                    }
                }
                return $best;
            }""",
            """
            $index pos_millor($parameters) {
                std::vector<int> scores;
                for (size_t $i = 0; $i < $words.size(); ++$i) {
                    scores.push_back($length($words[$i]) + $bonuses[$i]);
                }
                return std::max_element(scores.begin(), scores.end()) - scores.begin();
            }""",
        ],
        [
            """
            std::vector<std::string> reordena($parameters) {
                int $best = pos_millor($words, $bonuses);
                std::vector<std::string> $out;
                for (size_t $i = $best; $i < $words.size(); $i++) $out.push_back($words[$i]);
                for (int $i = $best - 1; $i >= 0; $i--) $out.push_back($words[$i]);
                return $out;
            }""",
            """
            std::vector<std::string> reordena($parameters) {
                int $best = pos_millor($words, $bonuses);
                std::vector<std::string> $out($words.begin() + $best, $words.end());
                while ($best > 0) {
                    $out.push_back($words[--$best]);
                }
                return $out;
            }""",
            """
            std::vector<std::string> reordena($parameters) {
                int $best = pos_millor($words, $bonuses);
                std::vector<std::string> $out = $words;
                std::reverse($out.begin(), $out.begin() + $best);
                std::rotate($out.begin(), $out.begin() + $best, $out.end());
                return $out;
            }""",
        ],
        [
            *[""] * 4,
            """
            int main() {
                std::vector<std::string> $words = {"vent", "pluges", "sol"};
                std::vector<int> $bonuses = {1, 1, 5};
                std::cout << pos_millor($words, $bonuses) << std::endl;
            }""",
        ],
    ],
    mistakes=[
        Mistake("if (c < 128 || c >= 192) ", "", BOTH),
        Mistake("+ $bonuses.at", "- $bonuses.at", BOTH),
        Mistake("= 1; $i < $words", "= 1; $i + 1 < $words", BOTH),
        Mistake("$i >= 0", "$i > 0", "reordena"),
        Mistake("$best > 0", "$best > 1", "reordena"),
        Mistake("= 1; $i < $words", "= 1; $i <= $words", BOTH, "runtime_error"),
        Mistake("while ($best > 0)", "while ($best >= 0)", "reordena", "runtime_error"),
        Mistake("return $out;", "return $out", "reordena", "compile_error"),
        Mistake("int score =", "score =", BOTH, "compile_error"),
    ],
    main=paraules_main.main(),
)

PYTHON = Exercise(
    file="paraules.py",
    parts=BOTH,
    blanks=NAMES,
    pieces=[
        [
            """
            def pos_millor($words, $bonuses):
                $best = 0
                for $i in range(1, len($words)):
                    if len($words[$i]) + $bonuses[$i] > len($words[$best]) + $bonuses[$best]:
                        $best = $i
                return $best
            """,
            """
            def pos_millor($words, $bonuses):
                $top, $best = float("-inf"), 0
                for $i, word in enumerate($words):
                    if len(word) + $bonuses[$i] > $top:
                        $top, $best = len(word) + $bonuses[$i], $i
                return $best
            """,
            """
            def $length(word, extra):
                return len(word) + extra


            def pos_millor($words: list[str], $bonuses: list[int]) -> int:
                scores = [$length($i, extra) for $i, extra in zip($words, $bonuses)]
                return scores.index(max(scores))
            """,
        ],
        [
            """
            def reordena($words, $bonuses):
                $best = pos_millor($words, $bonuses)
                $out = $words[$best:]
                for $i in range($best - 1, -1, -1):
                    $out.append($words[$i])
                return $out
            """,
            """
            def reordena($words, $bonuses):
                $best = pos_millor($words, $bonuses)
                $out = $words[:$best]
                $out.reverse()
                return $words[$best:] + $out
            """,
            """
            def reordena($words: list[str], $bonuses: list[int]) -> list[str]:
                $best = pos_millor($words, $bonuses)
                return $words[$best:] + $words[:$best][::-1]
            """,
        ],
    ],
    mistakes=[
        Mistake("len(word) + extra", "len(word) * extra", BOTH),
        Mistake("len($words))", "len($words) - 1)", BOTH),
        Mistake("- 1, -1, -1", "- 1, 0, -1", "reordena"),
        Mistake("[::-1]", "", "reordena"),
        Mistake("len($words))", "len($words) + 1)", BOTH, "runtime_error"),
        Mistake("$out.append(", "$out.add(", "reordena", "runtime_error"),
        Mistake("-1, -1):", "-1, -1)", "reordena", "compile_error"),
    ],
)
