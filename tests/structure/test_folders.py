from collections import Counter
from pathlib import Path

PACKAGE = Path(__file__).parents[2] / "p2p_durak"


def test_no_folder_has_more_than_a_dozen_modules():
    sizes = Counter(path.parent for path in PACKAGE.rglob("*.py") if path.name != "__init__.py")
    assert sizes
    assert not {folder: size for folder, size in sizes.items() if size > 12}
