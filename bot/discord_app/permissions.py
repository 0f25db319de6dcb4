"""What the bot must be allowed to do in a channel."""

import discord

# The least that serves every feature. The invite link asks for exactly this.
WANTED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    create_public_threads=True,
)


def missing(interaction: discord.Interaction) -> list[str]:
    """Commands arrive even where the bot cannot post, so this is asked before a table opens."""
    granted = interaction.app_permissions
    needs = {"View Channel": granted.view_channel, "Embed Links": granted.embed_links}
    if isinstance(interaction.channel, discord.Thread):
        needs["Send Messages in Threads"] = granted.send_messages_in_threads
        needs["Manage Threads"] = granted.manage_threads or not interaction.channel.locked
    else:
        needs["Send Messages"] = granted.send_messages
    return [] if granted.administrator else [name for name, has in needs.items() if not has]


def may_attach(interaction: discord.Interaction) -> bool:
    return interaction.app_permissions.attach_files or interaction.app_permissions.administrator


def may_open_thread(interaction: discord.Interaction) -> bool:
    granted = interaction.app_permissions
    needed = discord.Permissions(
        view_channel=True,
        embed_links=True,
        create_public_threads=True,
        send_messages_in_threads=True,
    )
    allowed = granted.administrator or granted >= needed
    return allowed and isinstance(interaction.channel, discord.TextChannel)
