"""What nightgm reads in a page or a post, shown without a forum."""

import json
from pathlib import Path

from engine.errors import Fault


def show_page(path: Path, engine: str, *, as_json: bool) -> None:
    from parsers.files import read_bytes
    from parsers.pages.profiles import PROFILES
    from parsers.pages.threads import read_page

    if engine not in PROFILES:
        raise Fault(f'There is no engine "{engine}". Choose one of {", ".join(PROFILES)}.')
    page = read_page(read_bytes(path), PROFILES[engine])
    if not page.posts:
        raise Fault(f"{path} holds no {engine} posts. Is it a thread's page? A custom skin may need its own selectors.")
    if as_json:
        posts = [{key: getattr(post, key) for key in ("id", "author", "author_id", "text")} for post in page.posts]
        print(json.dumps({"posts": posts, "has_next": page.next_url is not None}))
        return
    for post in page.posts:
        print(f"Post {post.id}, by {post.author} ({post.author_id or 'a guest'})\n{post.text}\n")
    print("There is a next page." if page.next_url else "This is the last page.")


def show_orders(scene_path: Path, name: str, files: list[Path], *, as_json: bool) -> None:
    from daemon.games import find_game
    from engine.names import pick
    from parsers.files import read_text
    from parsers.reading import read, reader_of
    from parsers.scenes import read_scene
    from parsers.text import LONGEST_POST, own_text

    scene = read_scene(scene_path, find_game)
    fighters = {sheet.name: sheet for side in scene.sides.values() for sheet in side}
    scope = scene.rules.scope(fighters[pick(name, fighters, "fighter")], list(scene.sides.values()), scene.catalogue)
    for file in files:
        if len(text := read_text(file)) > LONGEST_POST:
            label, problems = "ask", [f"the post is longer than {LONGEST_POST:,} characters, so it was not read"]
        else:
            reading = read(scene.rules, own_text(text), scope)
            label = reader_of(scene.rules).labelled(reading, scope)
            problems = [f'"{question.line}": {question.problem}' for question in reading.questions] if reading else []
        if as_json:
            print(json.dumps({"reading": label, **({"questions": problems} if problems else {})}))
        else:
            print(f"{file}: {'; '.join(problems) or json.dumps(label, ensure_ascii=False)}")
