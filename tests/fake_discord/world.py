"""Everything the fake remembers, and the changes to it that several routes share."""

import base64
import re
import secrets
from collections import OrderedDict
from dataclasses import replace

from .model import (
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    ApiError,
    Channel,
    Interaction,
    Message,
    Watched,
    snowflake,
)
from .validation import check_message, require

_MENTION = re.compile(r"<@!?(?P<users>\d+)>|<@&(?P<roles>\d+)>|@(?P<everyone>everyone|here)")


class World(Watched):
    def __init__(self, token, answer_seconds, token_seconds):
        self.token = token
        self.answer_seconds = answer_seconds
        self.token_seconds = token_seconds
        self.guilds = {}
        self.channels = {}
        self.interactions = OrderedDict()
        self.commands = []
        self.emojis = {}
        self.observers = []
        self.interaction_observers = []

    def add_channel(self, guild, name, **details):
        channel = Channel(guild, name, **details)
        guild.channels.append(channel)
        self.channels[channel.id] = channel
        return channel

    def add_interaction(self, type_, member, channel, source):
        # Forgetting expired tokens keeps a long run's memory flat.
        while self.interactions and next(iter(self.interactions.values())).age > self.token_seconds:
            self.interactions.popitem(last=False)
        token = base64.urlsafe_b64encode(b"interaction:" + secrets.token_bytes(48)).decode()
        interaction = Interaction(type_, member, channel, source, token, self.answer_seconds)
        self.interactions[token] = interaction
        return interaction

    def post(self, channel, body, member=None):
        """`member` made the interaction that this answers; only such messages can be ephemeral."""
        flags = body.get("flags") or 0
        require(member or not flags & EPHEMERAL, "a channel message cannot be ephemeral")
        message = Message(channel, member if flags & EPHEMERAL else None, flags=flags)
        message = replace(message, asked_by=member, **_fields(message, body))
        check_message(message)
        parsed = ["users"] if member else ["users", "roles", "everyone"]
        message.pinged = _pinged(message, body.get("allowed_mentions", {"parse": parsed}))
        channel.messages[message.id] = message
        self._announce(message)
        return message

    def edit(self, message, body):
        if message.deleted:
            raise unknown_message()
        fields = _fields(message, body)
        fields["flags"] = message.flags & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
        check_message(replace(message, **fields))
        vars(message).update(fields, edits=message.edits + 1)
        self._announce(message)
        return message

    def delete(self, message):
        if message.deleted:
            raise unknown_message()
        message.deleted = True
        del message.channel.messages[message.id]
        self._announce(message)

    def _announce(self, message):
        for observer in self.observers:
            observer(message)
        message.channel.changed()


def unknown_message():
    return ApiError(404, 10008, "Unknown Message")


def _fields(message, body):
    fields = {name: body[name] or [] for name in ("embeds", "components") if name in body}
    if "content" in body:
        fields["content"] = body["content"] or ""
    if "attachments" in body or "files" in body:
        listed = body.get("attachments", message.attachments) or ()
        kept = {str(attachment["id"]) for attachment in listed}
        descriptions = {str(each["id"]): each.get("description") for each in listed}
        fields["attachments"] = [
            *(attachment for attachment in message.attachments if attachment["id"] in kept),
            *(
                _attachment(name, size) | {"description": descriptions.get(str(number))}
                for number, (name, size) in enumerate(body.get("files", ()))
            ),
        ]
    return fields


def _attachment(name, size):
    require(size <= 10 << 20, "upload too large")
    url = f"attachment://{name}"
    return {"id": str(snowflake()), "filename": name, "size": size, "url": url, "proxy_url": url}


def _pinged(message, allowed):
    pinged = set()
    for match in _MENTION.finditer(replace(message, embeds=[]).text):
        kind, who = match.lastgroup, match[match.lastgroup]
        if kind in allowed.get("parse", ()) or who in map(str, allowed.get(kind, ())):
            pinged.add("everyone" if kind == "everyone" else int(who))
    return frozenset(pinged)
