from . import Exercise, Mistake

LOTTERY = Exercise(
    file="ex1.cpp",
    parts="Premis_Loteria",
    blanks={
        "year": ["a", "any", "year", "quan"],
        "number": ["num", "numero", "premi", "n"],
        "out": ["resultat", "anys", "res", "v", "llista"],
        "digit": ["d", "digit", "xifra"],
        "it": ["it", "p", "parell", "x"],
    },
    pieces=[
        [
            """
            class Premis_Loteria {
            public:
                std::map<int, int> dic;

                void set(int $year, int $number) { dic[$year] = $number; }"""
        ],
        [
            """
            int get(int $year) const {
                auto $it = dic.find($year);
                if ($it == dic.end()) return -1;
                return $it->second;
            }""",
            """
            int get(int $year) {
                if (dic.count($year) == 0) return -1;
                return dic.at($year);
            }""",
        ],
        [
            """
                std::vector<int> anys_terminacio(int $digit) const {
                    std::vector<int> $out;
                    for (const auto& [$year, $number] : dic) {
                        if ($number % 10 == $digit) $out.push_back($year);
                    }
                    return $out;
                }
            };""",
            """
                std::vector<int> anys_terminacio(int $digit) {
                    std::vector<int> $out;
                    for (auto $it = dic.begin(); $it != dic.end(); ++$it) {
                        if ($it->second % 10 == $digit) $out.push_back($it->first);
                    }
                    std::sort($out.begin(), $out.end());
                    return $out;
                }
            };""",
        ],
    ],
    mistakes=[
        Mistake("return -1", "return 0", "Premis_Loteria"),
        Mistake("push_back($year)", "push_back($number)", "Premis_Loteria"),
        Mistake("if (dic.count($year) == 0) return -1;", "", "Premis_Loteria", "runtime_error"),
        Mistake("return $it->second", "return $it.second", "Premis_Loteria", "compile_error"),
    ],
    main="""
        Premis_Loteria p;
        p.set(2013, 22142);
        p.set(2001, 93742);
        p.set(2011, 84653);
        report("Premis_Loteria", p.get(2001) == 93742 && p.get(2002) == -1 && p.dic.size() == 3 &&
                                     p.anys_terminacio(2) == std::vector<int>{2001, 2013});""",
)

MAXIMS = Exercise(
    file="ex2.cpp",
    parts="maxims",
    given=["generator.hpp"],
    blanks={
        "one": ["ita", "primera", "s1", "xs", "seq_a"],
        "two": ["itb", "segona", "s2", "ys", "seq_b"],
        "a": ["a", "i", "it1", "p", "pos_a"],
        "b": ["b", "j", "it2", "q", "pos_b"],
        "class": ["class", "typename"],
    },
    pieces=[
        [
            """
            template <$class A, $class B>
            Generator<std::ranges::range_value_t<A>> maxims(A $one, B $two) {
                auto $a = $one.begin();
                auto $b = $two.begin();
                while ($a != $one.end() && $b != $two.end()) {
                    if (*$a > *$b) co_yield *$a;
                    else co_yield *$b;
                    ++$a;
                    ++$b;
                }
            }""",
            """
            template <$class A, $class B>
            Generator<std::ranges::range_value_t<A>> maxims(A $one, B $two) {
                auto $b = $two.begin();
                for (auto $a = $one.begin(); $a != $one.end() && $b != $two.end(); ++$a, ++$b) {
                    co_yield std::max(*$a, *$b);
                }
            }""",
        ]
    ],
    mistakes=[
        Mistake("*$a > *$b", "*$a < *$b", "maxims"),
        Mistake("std::max(", "std::min(", "maxims"),
        Mistake("&& $b != $two.end()) {", ") {", "maxims", "runtime_error"),
        Mistake("co_yield std::max", "yield std::max", "maxims", "compile_error"),
    ],
    main="""
        const auto squares = []() -> Generator<int> { for (int n = 0;; ++n) co_yield n * n; };
        std::vector<int> numbers, mixed;
        for (int n : maxims(std::vector{1, 2, 3, 4, 5}, std::vector{4, 3, 2})) numbers.push_back(n);
        for (int n : maxims(squares(), std::vector{2, 2, 2})) mixed.push_back(n);
        std::string letters;
        for (char c : maxims(std::string("abra"), std::string("pass"))) letters += c;
        report("maxims", numbers == std::vector{4, 3, 3} && mixed == std::vector{2, 2, 4} &&
                             letters == "pbss" && *maxims(squares(), squares()).begin() == 0);""",
)

FAMILY = Exercise(
    file="ex3.cpp",
    parts="descendents",
    given=["digraph.hpp"],
    blanks={
        "g": ["g", "graf", "familia", "G"],
        "name": ["nom", "persona", "name", "arrel"],
        "out": ["resultat", "trobats", "res", "s", "desc"],
        "other": ["fill", "x", "node", "altre"],
        "String": ["const std::string&", "std::string"],
    },
    pieces=[
        [
            """
            std::set<std::string> descendents(const DiGraph& $g, $String $name) {
                std::set<std::string> $out;
                for (const std::string& $other : $g.dfs_preorder_nodes($name)) {
                    if ($other != $name) $out.insert($other);
                }
                return $out;
            }""",
            """
            std::set<std::string> descendents(const DiGraph& $g, $String $name) {
                std::set<std::string> $out;
                for (const auto& $other : $g.successors($name)) {
                    $out.insert($other);
                    std::set<std::string> nets = descendents($g, $other);
                    $out.insert(nets.begin(), nets.end());
                }
                return $out;
            }""",
            """
            std::set<std::string> descendents(const DiGraph& $g, $String $name) {
                std::set<std::string> $out;
                std::queue<std::string> cua;
                cua.push($name);
                while (!cua.empty()) {
                    for (std::string $other : $g.successors(cua.front())) {
                        if ($out.insert($other).second) cua.push($other);
                    }
                    cua.pop();
                }
                return $out;
            }""",
        ]
    ],
    mistakes=[
        Mistake("if ($other != $name) ", "", "descendents"),
        Mistake("$out.insert(nets.begin(), nets.end());", "", "descendents"),
        Mistake("while (!cua.empty())", "while (!$name.empty())", "descendents", "runtime_error"),
        Mistake("$out.insert($other);", "$out.push_back($other);", "descendents", "compile_error"),
    ],
    main="""
        const DiGraph g({"Joan", "Pere", "Rut"}, {{"Joan", "Pere"}, {"Pere", "Rut"}});
        report("descendents", descendents(g, "Joan") == std::set<std::string>{"Pere", "Rut"} &&
                                  descendents(g, "Rut").empty());""",
)

INDICES = Exercise(
    file="ex4.cpp",
    parts="indexos",
    blanks={
        "list": ["ln", "v", "llista", "nums"],
        "x": ["x", "valor", "buscat"],
        "helper": ["busca", "aux", "indexos_rec", "recorre", "des_de"],
        "out": ["resultat", "posicions", "res", "r"],
        "i": ["i", "pos", "k", "n"],
    },
    pieces=[
        [
            """
            void $helper(const std::vector<int>& $list, int $x, size_t $i, std::vector<int>& $out) {
                if ($i == $list.size()) return;
                if ($list[$i] == $x) $out.push_back($i);
                $helper($list, $x, $i + 1, $out);
            }

            std::vector<int> indexos(const std::vector<int>& $list, int $x) {
                std::vector<int> $out;
                $helper($list, $x, 0, $out);
                return $out;
            }""",
            """
            std::vector<int> indexos(std::vector<int> $list, int $x) {
                if ($list.empty()) return {};
                int ultim = $list.back();
                $list.pop_back();
                int $i = $list.size();
                std::vector<int> $out = indexos($list, $x);
                if (ultim == $x) $out.push_back($i);
                return $out;
            }""",
        ]
    ],
    mistakes=[
        Mistake("$x, 0, $out", "$x, $list.empty() ? 0 : 1, $out", "indexos"),
        Mistake("$i = $list.size()", "$i = $list.size() + 1", "indexos"),
        Mistake("$i == $list.size()", "$i > $list.size()", "indexos", "runtime_error"),
        Mistake("$list.back()", "$list.last()", "indexos", "compile_error"),
    ],
    main="""
        report("indexos", indexos({1, 0, 3, 1, 1}, 1) == std::vector{0, 3, 4} &&
                              indexos({1, 0, 3}, 6).empty() && indexos({}, 1).empty());""",
)

BLOCK = Exercise(
    file="ex5.cpp",
    parts="NouBloc2",
    given=["noubloc.hpp"],
    blanks={
        "group": ["parats", "grup", "blocs", "aturats", "g"],
        "block": ["parat", "b", "bloc", "altre", "sota", "x"],
        "hits": ["tocats", "xocs", "v", "llista"],
        "Block": ["const NouBloc&", "const auto&", "NouBloc", "auto"],
        "fall": ["rect.move_ip(0, 1)", "rect.y += 1", "rect.y++", "this->rect.y = rect.y + 1"],
    },
    pieces=[
        [
            """
            class NouBloc2 : public NouBloc {
            public:
                using NouBloc::NouBloc;""",
            """
            class NouBloc2 : public NouBloc {
            public:
                NouBloc2(int x, int y, std::string superior, std::string inferior)
                    : NouBloc(x, y, superior, inferior) {}""",
        ],
        [
            """
                void update(Group& $group) {
                    $fall;
                    for ($Block $block : $group) {
                        if (rect.colliderect($block.rect) &&
                            $block.color_superior == color_inferior) {
                            $group.remove($block);
                        }
                    }
                }
            };""",
            """
                void update(Group& $group) {
                    $fall;
                    std::vector<NouBloc> $hits = $group.colliding(*this);
                    for (size_t i = 0; i < $hits.size(); i++) {
                        if ($hits[i].color_superior == color_inferior) $group.remove($hits[i]);
                    }
                }
            };""",
        ],
    ],
    mistakes=[
        Mistake("== color_inferior", "== color_superior", "NouBloc2"),
        Mistake("rect.colliderect($block.rect) &&", "", "NouBloc2"),
        Mistake("i < $hits.size()", "i <= $hits.size()", "NouBloc2", "runtime_error"),
        Mistake("$group.colliding(*this)", "$group.colliding(this)", "NouBloc2", "compile_error"),
    ],
    main="""
        Group group;
        group.add(NouBloc(40, 41, "red", "blue"));
        group.add(NouBloc(90, 41, "red", "blue"));
        NouBloc2 block(40, 0, "green", "red");
        block.update(group);
        const bool spared = group.size() == 2;
        block.update(group);
        report("NouBloc2", spared && block.rect.y == 2 && group.size() == 1);""",
)

CPP = [LOTTERY, MAXIMS, FAMILY, INDICES, BLOCK]
