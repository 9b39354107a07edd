"""Makes a large class out of a small one's results, without running anything."""

import json
import random
from pathlib import Path

FIRST = "Aina Àlex Amir Bruna Chloé Dídac Èric Fàtima Gal·la Iñaki Júlia Łukasz Mei Núria Òscar Zoë"
LAST = "Àvila Bosch Chen Díaz Esteve Ferrà García Haddad Ibáñez Müller Núñez Puig Rossi Solé Vidal"


def enlarge(results: Path, size: int) -> list[str]:
    """Gives the marks and evidence of the students there to `size` invented ones, at random.

    Returns their ids. The next command that changes a mark writes their pages.
    """
    file = results / "evidence" / "ledger.json"
    ledger = json.loads(file.read_bytes())
    originals = ledger["kept"]["students"]
    pick = random.Random(1).choice
    ids = [str(1_000_000 + number) for number in range(size)]
    ledger["kept"]["students"] = [
        {**pick(originals), "id": id,
         "name": " ".join(pick(names.split()) for names in (FIRST, LAST, LAST))}
        for id in ids]
    file.write_text(json.dumps(ledger))
    return ids
