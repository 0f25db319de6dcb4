"""Routes that take an interaction's token: its one callback, then its webhook."""

from . import payloads
from .model import EPHEMERAL, LOADING, ApiError
from .validation import check_choices, check_modal, require
from .world import unknown_message

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
_MESSAGE, _THINK, _DEFER, _UPDATE, _CHOICES, _MODAL = range(4, 10)
_CALLBACKS = {
    COMMAND: {_MESSAGE, _THINK, _MODAL},
    COMPONENT: {_MESSAGE, _THINK, _DEFER, _UPDATE, _MODAL},
    AUTOCOMPLETE: {_CHOICES},
    MODAL_SUBMIT: {_MESSAGE, _THINK, _DEFER, _UPDATE},
}


class InteractionRoutes:
    def __init__(self, world):
        self._world = world
        self.routes = {
            "POST /interactions/{interaction}/{token}/callback": self._callback,
            "POST /webhooks/{application}/{token}": self._follow_up,
            "GET /webhooks/{application}/{token}/messages/{message}": self._fetch,
            "PATCH /webhooks/{application}/{token}/messages/{message}": self._edit,
            "DELETE /webhooks/{application}/{token}/messages/{message}": self._delete,
        }

    def _callback(self, body, interaction, token):
        found = self._world.interactions.get(token)
        if found is not None and found.callback is not None:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        if found is None or str(found.id) != interaction or found.age > found.seconds_to_answer:
            raise ApiError(404, 10062, "Unknown interaction")
        kind, data = body["type"], body.get("data") or {}
        require(kind in _CALLBACKS[found.type], f"callback {kind} for interaction {found.type}")
        found.original = original = self._respond(found, kind, data)
        found.callback, found.data, found.latency = kind, data, found.age
        if kind not in (_THINK, _DEFER):
            found.finish(original)
        found.changed()
        reply = {"interaction": {"id": interaction, "type": found.type}, "resource": {"type": kind}}
        if original is not None:
            reply["interaction"] |= {
                "response_message_id": str(original.id),
                "response_message_loading": kind == _THINK,
                "response_message_ephemeral": original.viewer is not None,
            }
        if kind in (_MESSAGE, _UPDATE):
            reply["resource"]["message"] = payloads.message(original)
        return reply

    def _respond(self, interaction, kind, data):
        if kind == _CHOICES:
            return check_choices(data["choices"])
        if kind == _MODAL:
            return check_modal(data)
        if kind in (_DEFER, _UPDATE):
            require(interaction.source, "there is no message to update")
            if kind == _UPDATE:
                self._world.edit(interaction.source, data)
            return interaction.source
        if kind == _THINK:
            data = {"flags": (data.get("flags") or 0) & EPHEMERAL | LOADING}
        return self._world.post(interaction.channel, data, interaction.member)

    def _follow_up(self, body, application, token):
        interaction = self._live(token)
        original = interaction.original
        if interaction.callback == _THINK and original.flags & LOADING and not original.deleted:
            # It replaces "thinking…", and so keeps the visibility that the deferral chose.
            message = self._world.edit(original, body)
        else:
            message = self._world.post(interaction.channel, body, interaction.member)
        interaction.followups.append(message)
        interaction.finish(message)
        return payloads.message(message)

    def _fetch(self, body, application, token, message):
        return payloads.message(_find(self._live(token), message))

    def _edit(self, body, application, token, message):
        interaction = self._live(token)
        edited = self._world.edit(_find(interaction, message), body)
        interaction.finish(edited)
        return payloads.message(edited)

    def _delete(self, body, application, token, message):
        interaction = self._live(token)
        self._world.delete(_find(interaction, message))
        interaction.finish(None)

    def _live(self, token):
        interaction = self._world.interactions.get(token)
        if interaction is None or interaction.age > self._world.token_seconds:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        if interaction.callback is None:
            raise ApiError(404, 10015, "Unknown Webhook")
        if interaction.channel.id not in self._world.channels:
            raise ApiError(404, 10003, "Unknown Channel")
        return interaction


def _find(interaction, id_):
    for message in (interaction.original, *interaction.followups):
        if message is None or message.deleted:
            continue
        if id_ == str(message.id) or (id_ == "@original" and message is interaction.original):
            return message
    raise unknown_message()
