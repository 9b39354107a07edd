#include <algorithm>
#include <ctime>
#include <iostream>
#include <random>
#include <string>
#include <vector>

using Carta = std::pair<int, std::string>;
using Baralla = std::vector<Carta>;

Baralla nova_baralla() {
	Baralla b;
	for (int n = 1; n <= 12; n++) {
		b.push_back(Carta(n, "bastos"));
		b.push_back(Carta(n, "copes"));
		b.push_back(Carta(n, "espases"));
		b.push_back(Carta(n, "oros"));
	}
	return b;
}

std::string nom_carta(Carta& carta) {
	std::string noms[] = {"", "as", "2", "3", "4", "5", "6", "7", "8", "9", "sota", "cavall", "rei"};
	if (carta.second == "copes" || carta.second == "bastos") {
		return noms[carta.first] + " de " + carta.second;
	} else {
		return noms[carta.first] + " d'" + carta.second;
	}
}

void escriu(Baralla& b) {
	for (int i = 0; i < b.size(); i++) {
		std::cout << nom_carta(b[i]) << "\n";
	}
}

Carta treu_carta(Baralla& b) {
	Carta primera = b[0];
	for (int i = 1; i < b.size(); i++) {
		b[i - 1] = b[i];
	}
	b.pop_back();
	return primera;
}

void barreja(Baralla& b) {
	std::mt19937 atzar(time(NULL));
	std::ranges::shuffle(b, atzar);
}

bool quatre_bastos_seguits(Baralla& b) {
	for (int i = 3; i < b.size(); i++) {
		if (b[i].second == "bastos" && b[i - 1].second == "bastos" &&
		    b[i - 2].second == "bastos" && b[i - 3].second == "bastos") {
			return true;
		}
	}
	return false;
}

Baralla talla(Baralla& b, int l) {
	Baralla r;
	for (int i = 0; i < b.size(); i++) {
		r.push_back(b[(i + l) % b.size()]);
	}
	return r;
}
