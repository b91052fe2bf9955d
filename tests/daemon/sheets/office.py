"""A game whose GM brings spreadsheets, and files as other programs write them."""

import io
from zipfile import ZipFile

from openpyxl import Workbook

from daemon.cli.running import give_command
from daemon.cli.sheets import show_import
from daemon.clock import Clock
from daemon.sheets.exporter import export_sheets
from tests.daemon.stage import Stage

PARTY = 'Name,Owner,HP,XP,Weapons\nBob,Ann,120,1250,"Sword, Rifle"\nZoë,Ned,90,0,Pistol\n'
RONIN = 'Name,Owner,Body,Fighting,Hit Points,Credits,Items\nRevan,Ann,4,4,7,0,"Katana, Potion"\nRaven,Ned,2,2,5,9,\n'


class Office(Stage):
    def bring(self, content, name="party.csv", dry_run=False):
        path = self.config.parent / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        show_import(self.bot, path, dry_run)

    def export(self, name):
        export_sheets(self.bot, path := self.config.parent / name)
        return path

    def command(self, text):
        give_command(self.bot, text)

    @property
    def sheets(self):
        return dict(self.bot.snapshot(Clock().now()).game.sheets)


def xlsx(**tabs):
    workbook = Workbook()
    for title, rows in tabs.items():
        tab = workbook.create_sheet(title)
        for row in rows:
            tab.append(row)
    workbook.save(content := io.BytesIO())
    return content.getvalue()


def zipped(parts):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return content.getvalue()


def patched(workbook, part, old, new):
    """As another program writes it."""
    archive = ZipFile(io.BytesIO(workbook))
    parts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new)})


def text(value):
    return f'<t:table-cell office:value-type="string"><text:p>{value}</text:p></t:table-cell>'


def ods(*rows):
    spaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    body = "".join(f"<t:table-row>{row}</t:table-row>" for row in rows)
    blank = (
        '<t:table-row t:number-rows-repeated="1000000"><t:table-cell t:number-columns-repeated="999"/></t:table-row>'
    )
    table = f'<t:table t:name="Party">{body}{blank}</t:table>'.replace("<t:", "<table:").replace("</t:", "</table:")
    content = f"<office:document-content {' '.join(spaces)}>{table.replace(' t:', ' table:')}</office:document-content>"
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})
