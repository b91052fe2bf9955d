import tomllib

import pytest

from parsers.files import BadFile, read_text, read_toml


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(BadFile, match=r"gone\.toml cannot be used"):
        read_toml(tmp_path / "gone.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_short_file_keeps_its_accents(tmp_path, encoding):
    text = '[items."Épée"]\nprice = 90\ndamage = 3\ntext = "A fencer’s blade"\n\n[aliases]\nfoil = "Épée"'
    (file := tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    assert read_text(file) == text
    assert read_toml(file) == tomllib.loads(text)


def test_toml_in_another_encoding_is_never_guessed_at(tmp_path):
    (file := tmp_path / "mine.toml").write_text('foil = "Épée"', "cp1252")
    with pytest.raises(BadFile, match="not in UTF-8"):
        read_toml(file)


@pytest.mark.parametrize("text", ["a = 1\rb = 2", "a\xa0=\xa01\nb = 2", "```toml\na = 1\nb = 2\n```\n"])
def test_toml_that_was_pasted_reads_as_if_typed(tmp_path, text):
    (file := tmp_path / "mine.toml").write_bytes(text.encode())
    assert read_toml(file) == {"a": 1, "b": 2}
