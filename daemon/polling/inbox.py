"""Private messages: the new ones, and edits to those that still matter."""

import sys

from msgspec.structs import replace

from daemon.forums.arrivals import Arrival, author, message_key
from daemon.forums.protocol import Gone
from daemon.memory import LOOSE_MESSAGES
from daemon.memory.threads import Seen
from daemon.polling.edits import find_edits, fingerprint, whose_turn, worth_rereading
from daemon.polling.news import INBOX, Advice
from daemon.polling.scan import Scan
from daemon.polling.watches import UNPLACED


def read_inbox(scan: Scan) -> dict[str, str]:
    """Gives the cursor from which to go on."""
    cursor = scan.memory.notes.inbox
    inbox = scan.forum.inbox(cursor or {})
    scan.meet(inbox.messages)
    messages = inbox.messages
    if cursor is None:
        start = scan.start(INBOX)
        messages = [message for message in messages if start.precedes(message)]
        if any(map(start.cannot_place, inbox.messages)):
            scan.troubles["The first private messages"] = Advice(f"{UNPLACED}. Have them sent again.")
    for message in messages:
        if member := author(message):
            id = message.conversation or LOOSE_MESSAGES
            known, seen = scan.conversation(id), Seen(fingerprint(message), scan.now, made=message.at)
            scan.conversations[id] = replace(known, posts=known.posts | {message.id: seen})
            scan.arrivals.append(
                Arrival(message.id, member, message.text, conversation=message.conversation, made=message.at)
            )
    return inbox.cursor


def conversations_to_reread(scan: Scan) -> dict[str, int]:
    """Each with the message to begin at: all that hold a closing order, and a few others in turn."""
    known, wanted = scan.memory.conversations.having("posts"), scan.wanted
    known.pop(LOOSE_MESSAGES, None)
    live = {id: worth_rereading(known[id], wanted.open_orders, message_key, scan.now) for id in known}
    closing = [id for id in known if any(message_key(str(message)) in wanted.closing_orders for message in live[id])]
    turns = whose_turn({id: known[id] for id in known if live[id]})
    return {id: min(live[id]) for id in (*closing, *turns)}


def reread_conversation(scan: Scan, id: str, since: int) -> None:
    known = scan.conversations[id] = replace(scan.conversation(id), reread_at=scan.now)
    try:
        messages = {message.id: message for message in scan.forum.reread(id, str(since))}
    except Gone:
        return  # to leave a conversation takes back nothing that was said in it
    remembered = dict(known.posts)
    for message, seen, arrival in find_edits(known.posts, messages, range(since, sys.maxsize)):
        remembered[message] = seen
        if arrival:
            scan.arrivals.append(replace(arrival, conversation=id))
    scan.conversations[id] = replace(known, posts=remembered)
