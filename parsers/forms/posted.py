"""A form as it has been read."""

from dataclasses import dataclass, field

from msgspec import Struct

from engine.errors import Unclear


class FormRemarks(Struct):
    """What a form holds that does not count on the sheet."""

    in_biography: list[str] = []  # labels
    other_names: list[str] = []
    about_player: bool = False
    named_by_title: bool = False
    stray: list[str] = []  # the first words of each long passage that has no label


@dataclass
class PostedForm:
    fields: dict[str, str] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    remarks: FormRemarks = field(default_factory=FormRemarks)
    rest: str = ""  # the post without the form

    def checked(self) -> dict[str, str]:
        if self.faults:
            raise Unclear(*self.faults)
        return self.fields
