from . import Exercise, Mistake

CPP = Exercise(
    file="baralla.cpp",
    parts="nova_baralla nom_carta escriu treu_carta barreja quatre_bastos_seguits talla",
    blanks={
        "deck": ["b", "baralla", "cartes", "deck"],
        "card": ["c", "carta", "card"],
        "suit": ["pal", "coll", "suit"],
        "out": ["resultat", "nova", "res"],
        "run": ["seguits", "comptador", "n"],
        "i": ["i", "j", "k"],
        "Deck": ["const Baralla&", "const Baralla&", "Baralla"],
    },
    pieces=[
        [
            """
            using Carta = std::pair<int, std::string>;
            using Baralla = std::vector<Carta>;""",
            """
            typedef std::pair<int, std::string> Carta;
            typedef std::vector<Carta> Baralla;""",
        ],
        [
            """
            Baralla nova_baralla() {
                std::vector<std::string> pals = {"oros", "copes", "espases", "bastos"};
                Baralla $deck;
                for (const std::string& $suit : pals) {
                    for (int $i = 1; $i <= 12; $i++) $deck.push_back({$i, $suit});
                }
                return $deck;
            }""",
            """
            Baralla nova_baralla() {
                Baralla $deck;
                for (std::string $suit : {"oros", "copes", "espases", "bastos"}) {
                    for (int $i = 1; $i < 13; ++$i) $deck.emplace_back($i, $suit);
                }
                return $deck;
            }""",
            """
            Baralla nova_baralla() {
                std::string pals[4] = {"oros", "copes", "espases", "bastos"};
                Baralla $deck(48);
                for (int $i = 0; $i < 48; $i++) {
                    $deck[$i] = std::make_pair($i % 12 + 1, pals[$i / 12]);
                }
                return $deck;
            }""",
        ],
        [
            """
            std::string nom_carta(const Carta& $card) {
                std::string nom = std::to_string($card.first);
                if ($card.first == 1) nom = "as";
                else if ($card.first == 10) nom = "sota";
                else if ($card.first == 11) nom = "cavall";
                else if ($card.first == 12) nom = "rei";
                if ($card.second == "oros" || $card.second == "espases") {
                    return nom + " d'" + $card.second;
                }
                return nom + " de " + $card.second;
            }""",
            """
            std::string nom_carta(Carta $card) {
                const std::vector<std::string> noms = {"as", "2", "3", "4", "5", "6", "7", "8", "9",
                                                       "sota", "cavall", "rei"};
                auto [numero, $suit] = $card;
                std::string $out = noms[numero - 1];
                $out += $suit[0] == 'o' || $suit[0] == 'e' ? " d'" : " de ";
                return $out + $suit;
            }""",
        ],
        [
            """
            void escriu($Deck $deck) {
                for (const Carta& $card : $deck) std::cout << nom_carta($card) << std::endl;
            }""",
            """
            void escriu($Deck $deck) {
                for (size_t $i = 0; $i < $deck.size(); $i++) {
                    std::cout << nom_carta($deck[$i]) << "\\n";
                }
            }""",
        ],
        [
            """
            Carta treu_carta(Baralla& $deck) {
                Carta $card = $deck.front();
                $deck.erase($deck.begin());
                return $card;
            }""",
            """
            Carta treu_carta(Baralla& $deck) {
                Carta $card = $deck[0];
                for (size_t $i = 1; $i < $deck.size(); $i++) $deck[$i - 1] = $deck[$i];
                $deck.pop_back();
                return $card;
            }""",
        ],
        [
            """
            void barreja(Baralla& $deck) {
                std::random_device llavor;
                std::mt19937 generador(llavor());
                std::shuffle($deck.begin(), $deck.end(), generador);
            }""",
            """
            void barreja(Baralla& $deck) {
                static std::default_random_engine generador(2024);
                std::shuffle($deck.begin(), $deck.end(), generador);
            }""",
        ],
        [
            """
            bool quatre_bastos_seguits($Deck $deck) {
                int $run = 0;
                for (const auto& $card : $deck) {
                    if ($card.second == "bastos") $run++;
                    else $run = 0;
                    if ($run == 4) return true;
                }
                return false;
            }""",
            """
            bool quatre_bastos_seguits($Deck $deck) {
                for (size_t $i = 0; $i + 3 < $deck.size(); $i++) {
                    if ($deck[$i].second == "bastos" && $deck[$i + 1].second == "bastos" &&
                        $deck[$i + 2].second == "bastos" && $deck[$i + 3].second == "bastos") {
                        return true;
                    }
                }
                return false;
            }""",
        ],
        [
            """
            Baralla talla($Deck $deck, int l) {
                Baralla $out($deck.begin() + l, $deck.end());
                $out.insert($out.end(), $deck.begin(), $deck.begin() + l);
                return $out;
            }""",
            """
            Baralla talla($Deck $deck, int l) {
                Baralla $out;
                for (size_t $i = l; $i < $deck.size(); $i++) $out.push_back($deck[$i]);
                for (int $i = 0; $i < l; $i++) $out.push_back($deck[$i]);
                return $out;
            }""",
        ],
    ],
    mistakes=[
        Mistake("$i <= 12", "$i < 12", "nova_baralla"),
        Mistake(' || $card.second == "espases"', "", "nom_carta escriu"),
        Mistake("$deck.pop_back();", "", "treu_carta"),
        Mistake("else $run = 0;", "", "quatre_bastos_seguits"),
        Mistake("$i = 0; $i < l", "$i = 1; $i < l", "talla"),
        Mistake("noms[numero - 1]", "noms[numero]", "nom_carta escriu", "runtime_error"),
        Mistake("$i = l; $i < $deck", "$i = l; $i <= $deck", "talla", "runtime_error"),
        Mistake("$deck.erase($deck.begin())", "$deck.erase(0)", "treu_carta", "compile_error"),
        Mistake("int $run = 0;", "int $run = 0", "quatre_bastos_seguits", "compile_error"),
    ],
    main="""
        const Baralla three = {{3, "bastos"}, {12, "oros"}, {1, "espases"}};
        Baralla deck = nova_baralla();
        report("nova_baralla", deck.size() == 48 && deck[12] == Carta(1, "copes"));
        report("nom_carta", nom_carta(three[0]) == "3 de bastos" &&
                                nom_carta(three[2]) == "as d'espases");
        struct Printed : std::streambuf {
            std::string text;
            int overflow(int letter) override { return text += letter, letter; }
        } printed;
        std::streambuf* terminal = std::cout.rdbuf(&printed);
        escriu(three);
        std::cout.rdbuf(terminal);
        report("escriu", printed.text == "3 de bastos\\nrei d'oros\\nas d'espases\\n");
        Baralla rest = three;
        report("treu_carta", treu_carta(rest) == three[0] && rest == Baralla{three[1], three[2]});
        Baralla shuffled = deck;
        barreja(shuffled);
        report("barreja", shuffled != deck && shuffled.size() == deck.size());
        Baralla run(4, three[0]), broken = {three[0], three[0], three[1], three[0], three[0]};
        report("quatre_bastos_seguits",
               quatre_bastos_seguits(run) && !quatre_bastos_seguits(broken));
        report("talla", talla(three, 1) == Baralla{three[1], three[2], three[0]});""",
)
