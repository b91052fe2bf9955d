"""Every name that one catalogue entry gives must be another entry."""

from collections.abc import Iterator

from engine.anime_wars.book import Book

# A field, and the tables in which its names are looked up.
REFERENCES = {
    "inflicts": ("conditions",),
    "grants": ("conditions",),
    "cures": ("conditions",),
    "immune": ("conditions",),
    "skills": ("skills",),
    "weapons": ("armaments",),
    "transforms": ("vehicles",),
    "training": ("trainings", "knowledge"),
    "routes": ("places",),
    "sells": ("items", "vehicles", "armaments"),
    "teaches": ("trainings", "knowledge", "skills"),
}


def book_faults(book: Book) -> Iterator[tuple[str, str, str]]:
    if book.house.start not in book.places:
        yield "house", "start", f'start is "{book.house.start}", which is not in [places]'
    for name in book.recipes.keys() - book.items.keys():
        yield "recipes", name, f'it builds "{name}", which is not in [items]'
    for table, name, entry in book.entries():
        for field, homes in REFERENCES.items():
            value = getattr(entry, field, ())
            for other in filter(None, [value] if isinstance(value, str) else value):
                if not any(other in getattr(book, home) for home in homes):
                    yield table, name, f'{field} names "{other}", which is not in [{"] or [".join(homes)}]'
    for place in book.places.values():
        for name in place.sells:
            if name in book.armaments and not book.armaments[name].handheld:
                yield "places", place.name, f'sells names "{name}", and only a handheld weapon can be sold'
