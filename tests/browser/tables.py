"""Getting from an empty server to a seated table."""

from urllib.parse import urlsplit

PASSWORD = "dead drop at noon"


def found_campaign(gm, deployment, game):
    """Returns the invitation, on the web process that the GM is not on, if there are two."""
    gm.open(deployment.owner_link)
    gm.type("Name", "Olga")
    gm.type("Password", PASSWORD)
    gm.type("Password confirmation", PASSWORD)
    gm.tap("Create the account")
    gm.type("Campaign name", "Berlin Station")
    gm.taps_to(game, "Create the campaign")
    return link_on_screen(gm, deployment)


def link_on_screen(gm, deployment):
    return deployment.urls[1] + urlsplit(gm.page.locator(".share input").last.input_value()).path


def join(phone, invitation, name):
    phone.open(invitation).type("Your name", name)
    assert phone.taps_to("Join") == 1
